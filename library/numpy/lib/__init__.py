"""Helpers that NumPy keeps out of its main namespace."""
