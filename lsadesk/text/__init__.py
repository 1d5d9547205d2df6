"""Text to passages, sentences and terms."""
