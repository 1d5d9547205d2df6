"""Ways into a library other than a query."""
