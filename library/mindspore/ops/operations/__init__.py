"""The primitive classes. Each is a function of `ops` with some arguments given in advance."""

from mindspore.ops.operations.math_ops import *
from mindspore.ops.operations.scientific_ops import *
from mindspore.ops.operations.optimizer_ops import *
from mindspore.ops.operations.image_ops import *
from mindspore.ops.operations.random_ops import *
from mindspore.ops.operations.array_ops import *
from mindspore.ops.operations.other_ops import *
from mindspore.ops.operations.nn_ops import *
from mindspore.ops.operations.comm_ops import AllGather, AllReduce, Barrier, Broadcast, ReduceOp, ReduceScatter
