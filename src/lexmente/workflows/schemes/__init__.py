"""Schemes of labels, conversion between them, and the modal triggers."""
