"""Where MindSpore defines most of `ops`. Some programs import from here."""

from mindspore.ops import *
from mindspore.ops.auto_generate.gen_ops_prim import *
from mindspore.ops.auto_generate.gen_ops_prim import __getattr__
