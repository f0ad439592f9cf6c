"""Training the second opinion. Annotating imports none of this."""
