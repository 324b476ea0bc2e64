"""The version of MindSpore whose behaviour this library has."""

from mindspore import __version__  # noqa: F401
