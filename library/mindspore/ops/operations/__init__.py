"""The primitive classes. Each is a function of `ops` with some arguments given in advance."""

from mindspore.ops.operations.arithmetic import *
from mindspore.ops.operations.scientific import *
from mindspore.ops.operations.optimizers import *
from mindspore.ops.operations.images import *
from mindspore.ops.operations.sampling import *
from mindspore.ops.operations.arrays import *
from mindspore.ops.operations.effects import *
from mindspore.ops.operations.networks import *
from mindspore.ops.operations.collectives import AllGather, AllReduce, Barrier, Broadcast, ReduceOp, ReduceScatter
