"""Python's operators, by the names of the overloaded functions that MindSpore compiles them to."""

# fmt: off
from operator import (
    add, and_ as bitwise_and, eq as equal, floordiv, ge as greater_equal, getitem, gt as greater, invert,
    le as less_equal, lshift as left_shift, lt as less, mod, mul, ne as not_equal, neg as negative, not_ as logical_not,
    or_ as bitwise_or, pos as uadd, pow as pow_, rshift as right_shift, sub, truediv as div, xor as bitwise_xor,
)

from mindspore.ops.composite import hyper_add, ones_like, zeros_like
from mindspore.ops.function.graph import setitem
# fmt: on
