"""Applying a function to each element, lane or piece of an array, in loops that compiled code rolls."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.axes import as_tuple, axis_of, product
from _array.dtypes import COMPLEX128, FLOAT64
from _array.indexing import unravel_index
from numpy import _reductions
from numpy._creation import array, asarray, zeros, zeros_like
from numpy._memory import broadcast_to
from numpy._shaping import broadcast_shapes, expand_dims, moveaxis


def piecewise(x: Any, condlist: Any, funclist: Any, *args: Any, **options: Any) -> Any:
    x = asarray(x)
    conditions = array(condlist, bool, ndmin=x.ndim + 1)
    if len(funclist) - len(conditions) not in (0, 1):
        raise ValueError(f"{len(conditions)} conditions need as many functions, or one more")
    result = zeros_like(x)
    for i, piece in enumerate(funclist):
        condition = conditions[i] if i < len(conditions) else ~_reductions.any(conditions, 0)
        if not callable(piece):
            result[condition] = piece
        elif _reductions.any(condition):
            result[condition] = piece(x[condition], *args, **options)
    return result


def _key(position: int, shape: tuple[int, ...]) -> tuple[Any, ...]:
    return unravel_index(position, shape) if shape else ()


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **options: Any) -> Any:
    axis = axis_of(axis, asarray(arr).ndim)
    lanes = moveaxis(arr, axis, -1)
    shape = lanes.shape[:-1]
    if product(shape) == 0:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    first = asarray(func1d(lanes[_key(0, shape)], *args, **options))
    results = zeros((product(shape), *first.shape), first.dtype)
    results[0] = first
    for i in range(1, len(results)):
        results[i] = func1d(lanes[_key(i, shape)], *args, **options)
    added = range(len(shape), len(shape) + first.ndim)
    return moveaxis(results.reshape(shape + first.shape), added, range(axis, axis + first.ndim))


def apply_over_axes(func: Callable[..., Any], a: Any, axes: Any) -> Any:
    a = asarray(a)
    for axis in as_tuple(axes):
        result = func(a, axis_of(axis, a.ndim))
        a = result if result.ndim == a.ndim else expand_dims(result, axis)
    return a


def _core_ranks(signature: str) -> list[int]:
    """Of the arguments, in a signature such as "(m,n),(n)->(m)"."""
    groups = signature.replace(" ", "").partition("->")[0].split(")")[:-1]
    return [0 if group.endswith("(") else group.lstrip(",").count(",") + 1 for group in groups]


def _elements(a: Any) -> Any:
    """The items of a vector as Python's numbers, or as scalars that are as wide where they may have derivatives."""
    if not _msc.is_tracing():
        return a.tolist()
    return _msc.cast(a, {"f": FLOAT64, "c": COMPLEX128}.get(a.dtype.kind, a._code))


class vectorize:
    def __init__(
        self, pyfunc: Any = None, otypes: Any = None, doc: str | None = None, excluded: Any = None, cache: bool = False,
        signature: str | None = None,
    ) -> None:  # fmt: skip
        self.cache = cache
        self.pyfunc, self.otypes, self.excluded, self.signature = pyfunc, otypes, set(excluded or ()), signature
        self._ranks = None if signature is None else _core_ranks(signature)
        self.__name__ = getattr(pyfunc, "__name__", "vectorize")
        self.__doc__ = doc or getattr(pyfunc, "__doc__", None)

    def __call__(self, *args: Any, **options: Any) -> Any:
        if self.pyfunc is None:  # It is a decorator with settings.
            return vectorize(args[0], self.otypes, self.__doc__, self.excluded, self.cache, self.signature)
        given: dict[Any, Any] = {**dict(enumerate(args)), **options}
        varying = [key for key in given if key not in self.excluded]
        if not varying:
            return self.pyfunc(*args, **options)

        def with_the_rest(*items: Any) -> Any:
            current = given | dict(zip(varying, items))
            return self.pyfunc(*[current[i] for i in range(len(args))], **{key: current[key] for key in options})

        function = with_the_rest if options or self.excluded else self.pyfunc
        shape, columns = self._columns([asarray(given[key]) for key in varying])
        if product(shape) == 0:
            if self.otypes is None:
                raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
            outputs = [zeros(shape, dtype) for dtype in self.otypes]
            return outputs[0] if len(outputs) == 1 else tuple(outputs)
        first = function(*[column[0] for column in columns])
        # As in NumPy, a call that was made to find the dtypes does not count.
        if self.otypes is None and self.signature is None and not self.cache:
            results = [function(*items) for items in zip(*columns)]
        else:
            results = [first] + [function(*items) for items in zip(*[column[1:] for column in columns])]
        if not isinstance(first, tuple):
            return self._gathered(results, asarray(first, self.otypes and self.otypes[0]), shape)
        models = [asarray(x, self.otypes and self.otypes[k]) for k, x in enumerate(first)]
        return tuple([self._gathered([each[k] for each in results], model, shape) for k, model in enumerate(models)])

    def _gathered(self, items: list[Any], model: Any, shape: tuple[int, ...]) -> Any:
        if self.signature is not None or model.ndim == 0:
            return array(items, model.dtype.char).reshape(shape + model.shape)  # A letter leaves text's width open.
        if model.dtype.kind != "O":
            raise ValueError("setting an array element with a sequence.")
        objects = zeros(len(items), object)
        for i, item in enumerate(items):
            objects[i] = item
        return objects.reshape(shape)

    def _columns(self, arrays: list[Any]) -> tuple[tuple[int, ...], list[Any]]:
        """The shape of the loop, and for each argument its item at every trip."""
        ranks = [0] * len(arrays) if self._ranks is None else self._ranks
        if len(ranks) != len(arrays):
            raise TypeError(f"wrong number of arguments: expected {len(ranks)}, got {len(arrays)}")
        if any([x.ndim < rank for x, rank in zip(arrays, ranks)]):
            raise ValueError(f"an argument has too few dimensions for the signature {self.signature}")
        cores = [x.shape[x.ndim - rank :] for x, rank in zip(arrays, ranks)]
        shape = broadcast_shapes(*[x.shape[: x.ndim - rank] for x, rank in zip(arrays, ranks)])
        columns = [broadcast_to(x, shape + core).reshape((product(shape), *core)) for x, core in zip(arrays, cores)]
        return shape, [_elements(column) for column in columns] if self._ranks is None else columns
