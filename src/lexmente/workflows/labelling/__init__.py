"""Labelled sentences: their files, and the team that labels them."""
