"""Rebuild an adverb's clause from its dependency tree, as the paraphrase tests need it."""
