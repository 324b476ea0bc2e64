"""The native module for collective operations between processes, on Open MPI. It runs in host code only.

A group is a number from `start` or `create_group`. An operation is "sum", "prod", "max" or "min", on int32, int64,
uint64, float32, float64 or complex numbers. Ranks that disagree about a call all raise RuntimeError.
"""

from collections.abc import Sequence
from typing import Any

from _msc import Array

def start() -> int:
    """The group of all the ranks."""

def create_group(ranks: Sequence[int]) -> int: ...
def place(group: int) -> tuple[int, int, int, int]:
    """The rank and the size, in the group and then among its members on this machine."""

def barrier(group: int) -> None: ...
def all_reduce(group: int, x: Array, operation: str) -> Any: ...
def reduce_scatter(group: int, x: Array, operation: str) -> Any: ...
def all_gather(group: int, x: Array) -> Any: ...
def broadcast(group: int, x: Array, root: int) -> Any: ...
def sum_to_root(group: int, x: Array, root: int) -> Any:
    """The other ranks get zeros."""
