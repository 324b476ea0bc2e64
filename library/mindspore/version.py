"""The version of MindSpore whose behaviour this library has."""

__version__ = "2.7.1"
