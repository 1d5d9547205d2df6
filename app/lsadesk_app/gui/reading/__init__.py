"""The preview of a document."""
