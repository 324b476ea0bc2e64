"""One compiled matrix product for each call."""

import mindspore as ms
from shapes import time_products

time_products(ms.ops.ones, ms.jit(lambda a, b: a @ b))
