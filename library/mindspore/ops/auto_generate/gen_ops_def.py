"""The functions of `ops`, by the path of their definition in MindSpore."""

from mindspore.ops.function import *
