"""Measuring models and parsers. Annotating imports none of this."""
