"""Icons, word lists and the sample library."""
