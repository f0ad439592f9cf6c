"""Learning models from labelled phrases and raw text. Annotating imports none of this."""
