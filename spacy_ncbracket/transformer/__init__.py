"""Training the second opinion, and using it as a teacher. Annotating imports none of this."""
