"""Primitives on tuples and lists."""

from mindspore.common.tensor import Tensor
from mindspore.ops.function.elementwise import addn
from mindspore.ops.primitive import plain

SequenceAddN = plain("SequenceAddN", addn)
SequenceLen = plain("SequenceLen", len)
ListToTuple = plain("ListToTuple", tuple)
TupleToList = plain("TupleToList", list)
TupleToTensor = ListToTensor = plain("TupleToTensor", lambda items, dtype=None: Tensor(items, dtype))
TensorToList = plain("TensorToList", lambda x: x.reshape(-1).tolist())
TensorToTuple = plain("TensorToTuple", lambda x: tuple(x.reshape(-1).tolist()))
TensorToScalar = plain("TensorToScalar", lambda x: x.item())
