"""Judging texts in a space."""
