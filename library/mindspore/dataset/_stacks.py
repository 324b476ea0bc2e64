"""Steps that work on many rows at once, since one small row costs less to compute than to dispatch.

A stack is some rows of one form, as an array for each column.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mindspore.dataset import config

Stack = list[Any]

_STACK_BYTES = 128 << 10  # So that each step's result is still in the cache for the next.
_MOST_ROWS = 256


class Stackable:
    """A transform whose results have one shape if its inputs do."""

    def __call__(self, value: Any) -> Any:
        return self._of_stack(np.asarray(value)[None])[0, ...]

    def _of_stack(self, values: Any) -> Any:
        """Transforms each item of the first axis."""
        raise NotImplementedError


def is_stackable(operation: Any) -> bool:
    """A user's subclass may have its own `__call__`."""
    return type(operation).__call__ is Stackable.__call__


def _height(row_bytes: int) -> int:
    return min(_STACK_BYTES // (row_bytes + 1) + 1, _MOST_ROWS)


def _joined(stacks: Sequence[Stack]) -> Stack:
    return [np.concatenate(column) for column in zip(*stacks)]


def gathered(table: Stack, indices: Any) -> Iterator[Stack]:
    indices, height = np.asarray(indices, np.int64), _height(sum([column[:1].nbytes for column in table]))
    for start in range(0, len(indices), height):
        yield [column[indices[start : start + height]] for column in table]


def from_rows(rows: Iterator[Sequence[Any]], place: int) -> Iterator[Stack]:
    """Only the column at `place` is an array: the others may be ragged."""
    for first in rows:
        group = [first, *itertools.islice(rows, _height(first[place].nbytes) - 1)]
        for _, alike in itertools.groupby(group, lambda row: (row[place].shape, row[place].dtype)):
            yield [np.array(column) if k == place else column for k, column in enumerate(zip(*alike))]


def to_rows(stacks: Iterator[Stack]) -> Iterator[Sequence[Any]]:
    for stack in stacks:
        yield from zip(*stack)


def mapped(stacks: Iterator[Stack], place: int, operations: Sequence[Stackable]) -> Iterator[Stack]:
    for stack in stacks:
        for operation in operations:
            stack[place] = operation._of_stack(stack[place])
        yield stack


def batched(stacks: Iterator[Stack], height: int, least: int = 1) -> Iterator[Stack]:
    """Stacks of this height, and then the rest if it has `least` rows."""
    waiting, count = [], 0
    for stack in stacks:
        waiting.append(stack)
        count += len(stack[0])
        if count >= height:
            whole, end = _joined(waiting), count - count % height
            for start in range(0, end, height):
                yield [column[start : start + height] for column in whole]
            waiting, count = [[column[end:].copy() for column in whole]], count - end
    if count >= least:
        yield _joined(waiting)


def shuffled(stacks: Iterator[Stack], buffer_size: int) -> Iterator[Stack]:
    """Each row that arrives takes the place of a random one in the buffer, which leaves."""
    random, first, count = config.generator(), [], 0
    for stack in stacks:
        first.append(stack)
        count += len(stack[0])
        if count >= buffer_size:
            break
    if not first:
        return
    buffer = _joined(first)
    first.clear()
    for stack in stacks:
        places = random.choice(count, len(stack[0]), replace=False)
        yield [column[places] for column in buffer]
        for column, arrived in zip(buffer, stack):
            column[places] = arrived
    yield from gathered(buffer, random.permutation(count))
