"""Readers and writers of file formats. None uses the database."""
