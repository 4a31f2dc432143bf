"""The tasks that users define: their files, changes to their labels, and sharing them."""
