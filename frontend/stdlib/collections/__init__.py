"""Containers beyond the built-in ones."""

from collections._deque import deque  # noqa: F401
from collections._dicts import ChainMap, Counter, OrderedDict, UserDict, defaultdict  # noqa: F401
from collections._namedtuple import namedtuple  # noqa: F401
