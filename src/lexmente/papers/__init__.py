"""The papers' tables and experiments, for `reproduce`."""
