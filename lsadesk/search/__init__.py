"""The query language, both rankings, reasons and snippets."""
