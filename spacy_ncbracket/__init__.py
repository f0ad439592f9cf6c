"""Bracket English noun compounds."""
