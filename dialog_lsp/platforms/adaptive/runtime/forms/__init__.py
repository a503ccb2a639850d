"""Fills a dialog's properties from recognized entities, as its `schema` directs."""
