"""Chinese words, their tags and their two scripts."""
