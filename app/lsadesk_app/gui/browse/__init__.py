"""The Browse view, and the tools that open from a selection."""
