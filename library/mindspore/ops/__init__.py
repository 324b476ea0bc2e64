"""Operators, as functions and as primitive classes."""

from mindspore.common.api import constexpr
from mindspore.ops.composite import GradOperation, HyperMap, Map, MultitypeFuncGraph, add_flags, hyper_add
from mindspore.ops.operations import *
from mindspore.ops.function import *  # Later, so that no helper that a primitive imports hides a function.
from mindspore.ops.primitive import (
    Primitive, PrimitiveWithCheck, PrimitiveWithInfer, prim_arg_register, prim_attr_register,
)  # fmt: skip
