"""Symbolic extents, and the check of a call against declared inputs."""

from collections.abc import Callable, Sequence
from typing import Any

from mindspore.common.tensor import DeclaredTensor, Tensor


class Symbol:
    """An extent `divisor * N + remainder` with N >= 1, within `min` and `max`. A `unique` one is equal everywhere."""

    def __init__(self, max: int = 0, min: int = 1, divisor: int = 1, remainder: int = 0, unique: bool = False) -> None:
        for name, value in (("max", max), ("min", min), ("divisor", divisor), ("remainder", remainder)):
            if type(value) is not int:
                raise TypeError(f"'{name}' of a Symbol must be an int, not {type(value).__name__}")
        if not isinstance(unique, bool):
            raise TypeError(f"'unique' of a Symbol must be a bool, not {type(unique).__name__}")
        if min < 1 or divisor < 1:
            raise ValueError(f"'min' and 'divisor' of a Symbol must be positive, but got {min} and {divisor}")
        if 0 < max < min:
            raise ValueError(f"'max' of a Symbol must be at least its 'min' {min}, but got {max}")
        if not 0 <= remainder < divisor:
            raise ValueError(f"'remainder' of a Symbol must be in [0, {divisor}), but got {remainder}")
        self.max = max
        self.min = min
        self.divisor = divisor
        self.remainder = remainder
        self.unique = unique

    def check(self, extent: int, refuse: Callable[[str], None]) -> None:
        """Calls `refuse` with the constraint that `extent` breaks, if any."""
        if extent < self.min:
            refuse(f"at least {self.min} (Symbol min)")
        if 0 < self.max < extent:
            refuse(f"at most {self.max} (Symbol max)")
        if extent % self.divisor != self.remainder or extent < self.divisor:
            offset = f" + {self.remainder}" if self.remainder else ""
            refuse(f"{self.divisor}*N{offset} with N >= 1 (Symbol divisor{' and remainder' if offset else ''})")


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
