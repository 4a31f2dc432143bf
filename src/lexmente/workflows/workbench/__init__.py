"""Store the user's corpora, and search and count in them."""
