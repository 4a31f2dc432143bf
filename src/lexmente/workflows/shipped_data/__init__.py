"""Bring the data under `lexicon/` into a database."""
