"""Compare, edit, test and export the entries."""
