"""The part of SciPy that MindSpore has."""
