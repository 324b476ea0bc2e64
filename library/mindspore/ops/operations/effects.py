"""Primitives for effects and control flow."""

from typing import Any

import _msc
from _unused import hints
from mindspore._arguments import as_tuple
from mindspore._typing import Function
from mindspore.common._custom_gradients import with_gradient
from mindspore.common.dtype import int32
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.primitive import REQUIRED, hint, plain, primitive

Assign = plain("Assign", F.assign)
AssignAdd = plain("AssignAdd", F.assign_add)
AssignSub = plain("AssignSub", F.assign_sub)
Depend = plain("Depend", F.depend)
Partial = plain("Partial", F.partial)
Print = plain("Print", F.print)
ScalarCast = plain("ScalarCast", F.scalar_cast)
StopGradient = plain("StopGradient", F.stop_gradient)
InsertGradientOf = primitive("InsertGradientOf", lambda self, x: F.insert_gradient_of(self.f, x), f=REQUIRED)
TensorToTuple = plain("TensorToTuple", lambda x: tuple(_msc.tolist(x.reshape(-1))))


def _hook_backward(self: Any, *inputs: Tensor) -> Any:
    hooked = F.insert_gradient_of(self.hook_fn, inputs)
    return hooked[0] if len(inputs) == 1 else hooked


def _assert(self: Any, condition: Any, input_data: Any) -> None:
    if not condition:
        print("For 'Assert' condition is false.")
        for x in input_data:
            print(f"input data: {x.reshape(-1)[: self.summarize]}")
        raise RuntimeError("assert failed")


def _morph(self: Any, *args: Any, **kwargs: Any) -> Any:
    return self.fn(*args, **kwargs) if self.bprop_fn is None else with_gradient(self.fn, self.bprop_fn, args)


def _no_gradient(*_given: Any) -> Any:
    raise NotImplementedError("an operator that runs on NumPy arrays has no derivative, unless it is given a 'bprop'")


def _py_func(self: Any, *inputs: Tensor) -> Any:
    def forward(*given: Tensor) -> Any:
        results = self.fn(*[x.asnumpy() for x in given])
        if not self.out_types:
            return Tensor([0], int32)
        return tuple([Tensor(result, dtype) for result, dtype in zip(as_tuple(results), self.out_types, strict=True)])

    return with_gradient(forward, _no_gradient, inputs) if self.out_types else forward(*inputs)


def _custom(self: Any, *inputs: Tensor) -> Any:
    if self.func_type != "pyfunc":
        raise NotImplementedError(f"msc runs only Custom operators of the type 'pyfunc', not {self.func_type!r}")

    def forward(*given: Tensor) -> Any:
        results = self.func(*[x.asnumpy() for x in given])
        dtypes = self.out_dtype(*[x.dtype for x in given]) if callable(self.out_dtype) else self.out_dtype
        tensors = tuple([Tensor(each, dtype) for each, dtype in zip(as_tuple(results), as_tuple(dtypes), strict=True)])
        return tensors if isinstance(results, (tuple, list)) else tensors[0]

    return with_gradient(forward, self.bprop or _no_gradient, inputs)


def _while_loop(cond_func: Function, loop_func: Function, init_val: Any) -> Any:
    value = init_val
    while cond_func(value):
        value = loop_func(value)
    return value


def _fori_loop(lower: Any, upper: Any, loop_func: Function, init_val: Any, unroll: bool = True) -> Any:
    hints(unroll)
    value = init_val
    for index in range(lower, upper):
        value = loop_func(index, value)
    return value


def _scan(loop_func: Function, init: Any, xs: Any, length: int | None = None, unroll: bool = True) -> Any:
    hints(unroll)
    carry, outputs = init, []
    for index in range(len(xs) if length is None else length):
        carry, output = loop_func(carry, None if xs is None else xs[index])
        outputs.append(output)
    return carry, outputs


Assert = primitive("Assert", _assert, summarize=3)
HookBackward = primitive("HookBackward", _hook_backward, hook_fn=REQUIRED, cell_id=hint(""))
WhileLoop = plain("WhileLoop", _while_loop)
ForiLoop = plain("ForiLoop", _fori_loop)
Scan = plain("Scan", _scan)
IdentityN = plain("IdentityN", lambda tensors: tuple([F.identity(x) for x in tensors]))
Morph = primitive("Morph", _morph, fn=REQUIRED, infer_shape=hint(REQUIRED), infer_dtype=hint(REQUIRED), bprop_fn=None)
PyFunc = primitive(
    "PyFunc", _py_func, fn=REQUIRED, in_types=hint(REQUIRED), in_shapes=hint(REQUIRED), out_types=REQUIRED,
    out_shapes=hint(REQUIRED), stateful=hint(True),
)  # fmt: skip
Custom = primitive(
    "Custom", _custom, func=REQUIRED, out_shape=hint(None), out_dtype=None, func_type="pyfunc", bprop=None,
    reg_info=hint(None),
)  # fmt: skip
