"""The functions of `ops`, by their older path."""

from mindspore.ops.function import *
