"""Making the assets, training the ranker and evaluating it. Annotating imports none of this."""
