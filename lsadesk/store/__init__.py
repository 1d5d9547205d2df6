"""What is kept on disk: the catalog, the keyword index, spaces and notes."""
