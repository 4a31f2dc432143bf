"""Fit, cross-validate and score models. Knows no language and no database."""
