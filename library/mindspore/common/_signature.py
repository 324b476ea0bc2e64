"""The check of a call against declared inputs."""

from collections.abc import Sequence
from typing import Any

from mindspore.common.symbol import Symbol
from mindspore.common.tensor import DeclaredTensor, Tensor


class Signature:
    """The inputs that `set_inputs` or `input_signature` declared for `fn`."""

    def __init__(self, declared: Sequence[Any], fn: Any) -> None:
        self.declared = tuple(declared)
        self._fn = fn

    def check(self, args: Sequence[Any]) -> tuple[Any, ...]:
        """Raises unless `args` fit, and gives their symbolic axes in the form that `_msc.Compiled` takes."""
        if len(args) != len(self.declared):
            raise TypeError(f"{len(self.declared)} inputs were declared, but the call has {len(args)}")
        unique: dict[Symbol, tuple[int, int, int, int]] = {}
        return tuple([self._check_argument(position, arg, unique) for position, arg in enumerate(args)])

    def _check_argument(self, position: int, arg: Any, unique: dict[Symbol, tuple[int, int, int, int]]) -> Any:
        declared = self.declared[position]
        if not isinstance(declared, Tensor):
            return None
        if not isinstance(arg, Tensor):
            raise TypeError(f"{self._name(position)} was declared a Tensor, but is {type(arg).__name__}")
        if arg._code != declared._code:
            raise TypeError(f"{self._name(position)} was declared {declared.dtype}, but is {arg.dtype}")
        shape = arg.shape
        extents = declared.extents if isinstance(declared, DeclaredTensor) else declared.shape
        if extents is None:
            return (-1,) * len(shape)
        if len(extents) != len(shape):
            raise ValueError(f"{self._name(position)} was declared with rank {len(extents)}, but has shape {shape}")
        axes: list[int | None] = []

        def refuse(constraint: str) -> None:
            raise ValueError(f"axis {axis} of {self._name(position)} must be {constraint}, but is {shape[axis]}")

        for axis, extent in enumerate(extents):
            entry = 0 if isinstance(extent, int) else -1
            if isinstance(extent, Symbol):
                extent.check(shape[axis], refuse)
                if extent.unique:
                    entry, size, *first = unique.setdefault(extent, (len(unique) + 1, shape[axis], position, axis))
                    if size != shape[axis]:
                        refuse(f"{size}, like axis {first[1]} of {self._name(first[0])} (unique Symbol)")
            elif extent is not None and extent != shape[axis]:
                refuse(f"{extent} (as declared)")
            axes.append(entry or None)
        return tuple(axes)

    def _name(self, position: int) -> str:
        names = parameter_names(self._fn)
        return f"argument '{names[position]}'" if position < len(names) else f"argument {position}"


def parameter_names(fn: Any) -> tuple[str, ...]:
    """The positional parameters of a function or a bound method, `self` aside."""
    skipped = 1 if hasattr(fn, "__self__") else 0
    fn = getattr(fn, "__func__", fn)
    code = getattr(getattr(fn, "__wrapped__", fn), "__code__", None)
    return () if code is None else code.co_varnames[skipped : code.co_argcount]
