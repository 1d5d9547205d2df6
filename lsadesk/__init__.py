"""Search a folder by keyword and by concept."""
