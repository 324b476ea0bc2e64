"""The name under which middle/tracing/data.cpp imports the complex primitives."""

from _array.complex import apply  # noqa: F401
