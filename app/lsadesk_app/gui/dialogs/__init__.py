"""Dialogs about a library and about the program."""
