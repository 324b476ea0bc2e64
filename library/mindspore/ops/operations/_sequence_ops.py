"""Primitives on tuples and lists. None of them changes its input."""

import operator
from typing import Any

import _msc
from mindspore._arguments import product
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.primitive import passing, plain


def _inserted(items: list[Any], index: int, item: Any) -> list[Any]:
    return [*items[:index], item, *items[index:]]


def _with_slice(items: Any, new: Any, start: int, stop: int, step: int) -> Any:
    return F.tuple_setitem(items, slice(start, stop, step), new)


def _zeros_like(items: Any) -> Any:
    zeros = [F.zeros_like(item) if isinstance(item, Tensor) else item * 0 for item in items]
    return tuple(zeros) if isinstance(items, tuple) else zeros


InSequence = plain("InSequence", lambda item, items: item in items)
ListAppend = plain("ListAppend", lambda items, item: [*items, item])
ListInsert = plain("ListInsert", _inserted)
ListToTuple = plain("ListToTuple", tuple)
SequenceAdd = plain("SequenceAdd", operator.add)
SequenceAddN = plain("SequenceAddN", lambda items: sum(items[1:], items[0]))
SequenceCount = plain("SequenceCount", lambda items, item: items.count(item))
SequenceIndex = plain("SequenceIndex", lambda items, *where: items.index(*where))
SequenceLen = sequence_len = plain("sequence_len", len)
SequenceMax = plain("SequenceMax", max)
SequenceMin = plain("SequenceMin", min)
SequenceMul = plain("SequenceMul", operator.mul)
SequenceSlice = plain("SequenceSlice", lambda items, start, stop, step: items[start:stop:step])
SequenceSliceSetItem = plain("SequenceSliceSetItem", _with_slice)
SequenceStack = passing("SequenceStack", F.stack, axis=0)
SequenceUnstack = passing("SequenceUnstack", F.unstack, axis=0)
SequenceZerosLike = plain("SequenceZerosLike", _zeros_like)
TensorToList = plain("TensorToList", lambda x: _msc.tolist(x.reshape(-1)))
TensorToScalar = plain("TensorToScalar", _msc.item)
TensorToTuple = plain("TensorToTuple", lambda x: tuple(_msc.tolist(x.reshape(-1))))
TupleToList = plain("TupleToList", list)
TupleToTensor = ListToTensor = plain("TupleToTensor", lambda items, dtype=None: Tensor(items, dtype))

make_range = plain("make_range", lambda *bounds: tuple(range(*bounds)))
shape_mul = plain("shape_mul", product)
tuple_equal = list_equal = plain("tuple_equal", operator.eq)
tuple_greater_equal = list_greater_equal = plain("tuple_greater_equal", operator.ge)
tuple_greater_than = list_greater_than = plain("tuple_greater_than", operator.gt)
tuple_le = list_le = plain("tuple_le", operator.le)
tuple_lt = list_lt = plain("tuple_lt", operator.lt)
