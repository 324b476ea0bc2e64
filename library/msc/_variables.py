"""Between the trees of numbers and arrays that users' functions take and give, and the compiler's tuples of arrays.

The compiler's cotangent of x + iy is the gradient by x, plus i times that by y. Users give and get its conjugate, as in
JAX.
"""

from collections.abc import Iterable
from typing import Any

import _msc
from _array.creation import full
from _array.dtypes import COMPLEX64, FLOAT16, FLOAT64, part_code
from _array.manipulation import copy
from msc._derived import derive_again, without_derived
from msc._trees import Structure, flatten, kind_of, leaves_like, tree_map, unflatten
from numpy import generic, ndarray

Arrays = tuple[Any, ...]


def is_numeric(leaf: Any) -> bool:
    return isinstance(leaf, (_msc.Array, int, float, complex))


def is_inexact(leaf: Any) -> bool:
    return leaf._code >= FLOAT16 if isinstance(leaf, _msc.Array) else isinstance(leaf, (float, complex))


def as_array(leaf: Any) -> Any:
    """A NumPy scalar becomes an ndarray too, so that all the types that a number has on different paths join."""
    if isinstance(leaf, _msc.Array) and not isinstance(leaf, generic):
        return leaf
    return _msc.array(ndarray, leaf)


def as_inexact(x: Any) -> Any:
    return x if x._code >= FLOAT16 else _msc.cast(x, FLOAT64)


def zeros_like(x: Any) -> Any:
    return full(x, x.shape, 0)


def unboxed(x: Any) -> Any:
    """NumPy's array of rank 0 as a scalar."""
    return x[()] if isinstance(x, ndarray) and x.ndim == 0 else x


def _sort_of(leaf: Any) -> str:
    return "scalar" if isinstance(leaf, generic) else "number" if isinstance(leaf, (int, float, complex)) else ""


def _as_sort(sort: str, x: Any) -> Any:
    return unboxed(x) if sort == "scalar" else _msc.item(x) if sort == "number" else x


def like(model: Any, x: Any) -> Any:
    """An array as the sort of number or array that the model is."""
    return _as_sort(_sort_of(model), x)


# A tree in a form that can leave a transformation's region: its leaves, with arrays for numbers, their sorts, and its
# structure.
Boxed = tuple[tuple[Any, ...], tuple[str, ...], Structure]


def _takes_choices(function: Any) -> Any:
    """The compiler runs any other function of the library once for each dtype that an argument may have."""
    function.takes_choices = True
    return function


@_takes_choices
def box(tree: Any) -> Boxed:
    leaves, structure = flatten(tree)
    leaves = [_msc.unify_scalars(leaf) for leaf in leaves]
    # Views of different arrays do not join, where their copies do.
    arrays = tuple([copy(as_array(leaf)) if is_numeric(leaf) else leaf for leaf in leaves])
    return arrays, tuple([_sort_of(leaf) for leaf in leaves]), structure


def unbox(boxed: Boxed) -> Any:
    return unflatten(boxed[2], [_as_sort(sort, x) for x, sort in zip(boxed[0], boxed[1])])


@_takes_choices
def widened(leaves: Arrays) -> tuple[Arrays, Arrays]:
    """An array that is real or complex depending on values, as eigenvalues are, leaves a region as a complex one.

    With the leaves comes, for each such array, whether it was complex, and None for the others.
    """
    arrays, flags = [], []
    for leaf in leaves:
        is_complex = isinstance(leaf, ndarray) and leaf._code >= COMPLEX64
        arrays.append(leaf if _msc.is_known(is_complex) else _msc.complex(leaf.real, leaf.imag))
        flags.append(None if _msc.is_known(is_complex) else as_array(is_complex))
    return tuple(arrays), tuple(flags)


def narrowed(tree: Any, was_complex: Any) -> Any:
    """Undoes `widened`, for what has been computed from one array."""
    if was_complex is None or _msc.sum(was_complex):
        return tree
    return tree_map(lambda x: x if x is None else x.real.copy(), tree)


def seed_for(x: Any, seed: Any, name: str, broadcasts: bool = False) -> Any:
    """A tangent or a cotangent that the user gave for `x`, in its dtype. None stands for zeros."""
    if seed is None:
        return zeros_like(x)
    given = _msc.array(_msc.result_class(x), seed)
    if given.shape != x.shape and not (broadcasts and _msc.broadcast_shapes(given.shape, x.shape) == x.shape):
        raise ValueError(f"{name} has shape {given.shape}, where its value has shape {x.shape}")
    if given._code >= COMPLEX64 and x._code == part_code(x._code):
        raise TypeError(f"{name} is complex, where its value is real")
    return _msc.cast(given, x._code)


class Variables:
    """The leaves of a tree that can have a derivative: its floats, and its arrays of real or complex floats."""

    def __init__(self, tree: Any) -> None:
        stripped = without_derived(tree)
        self._original = None if stripped is tree else tree
        self.leaves, self.structure = flatten(stripped)
        self.places = [place for place, leaf in enumerate(self.leaves) if is_inexact(leaf)]
        self.arrays = tuple([as_array(self.leaves[place]) for place in self.places])

    def _placed(self, values: Iterable[Any], leaves: list[Any]) -> Any:
        for place, value in zip(self.places, values):
            leaves[place] = value
        return unflatten(self.structure, leaves)

    def _like_leaves(self, arrays: Iterable[Any]) -> list[Any]:
        return [like(self.leaves[place], x) for place, x in zip(self.places, arrays)]

    def at(self, arrays: Iterable[Any]) -> Any:
        """The tree with these values for its variables."""
        tree = self._placed(self._like_leaves(arrays), list(self.leaves))
        if self._original is not None:
            derive_again(tree, self._original)
        return tree

    def tree_of(self, values: Iterable[Any]) -> Any:
        """The tree with something for each variable, and None for its other leaves."""
        return self._placed(values, [None] * len(self.leaves))

    def derivatives(self, arrays: Iterable[Any], of_other: Any = lambda _: None) -> Any:
        others = [None if is_inexact(leaf) else of_other(leaf) for leaf in self.leaves]
        return self._placed(self._like_leaves(arrays), others)

    def seeds(self, tree: Any, name: str) -> Arrays:
        """The tangents or gradients of the variables, from a tree that the user gave."""
        given = leaves_like(self.structure, tree, name)
        return tuple([seed_for(x, given[place], name) for place, x in zip(self.places, self.arrays)])


# The structure of a function's result, which of its leaves are numbers or arrays, and their flags from `widened`.
Form = tuple[Structure, tuple[bool, ...], Arrays]


@_takes_choices
def outputs_of(tree: Any) -> tuple[Arrays, Form]:
    """What is differentiated of a function's result. An integer has the derivative 0."""
    leaves, _, structure = box(tree)
    for leaf in leaves:
        if not is_numeric(leaf) and leaf is not None and not isinstance(leaf, str):
            raise TypeError(f"a differentiated function returns numbers and arrays, not a {type(leaf).__name__}")
    arrays, flags = widened(tuple([as_inexact(leaf) for leaf in leaves if is_numeric(leaf)]))
    return arrays, (structure, tuple([is_numeric(leaf) for leaf in leaves]), flags)


def in_form(form: Form, values: Iterable[Any]) -> Any:
    """The outputs' tree with something for each of their arrays, and None for its other leaves."""
    rest = iter([narrowed(value, was_complex) for value, was_complex in zip(values, form[2])])
    return unflatten(form[0], [next(rest) if is_counted else None for is_counted in form[1]])


def seeds_in_form(form: Form, arrays: Arrays, tree: Any, name: str) -> Arrays:
    given = [seed for seed, is_counted in zip(leaves_like(form[0], tree, name), form[1]) if is_counted]
    return tuple([seed_for(y, seed, name) for y, seed in zip(arrays, given)])


def positions_of(argnums: Any, transformation: str) -> tuple[int, ...]:
    positions = tuple(argnums) if isinstance(argnums, (tuple, list, range)) else (argnums,)
    if not all([hasattr(position, "__index__") for position in positions]):
        raise TypeError(f"the argnums of {transformation} must be an int or a sequence of ints, not {argnums!r}")
    return tuple([int(position) for position in positions])


class Call:
    """A call of a function, seen as one of the variables in some of its positional arguments."""

    def __init__(
        self, fun: Any, args: tuple[Any, ...], kwargs: dict[str, Any], positions: tuple[int, ...], has_aux: bool
    ) -> None:
        for position in positions:
            if not -len(args) <= position < len(args):
                raise TypeError(f"argnums names argument {position}, but the call has {len(args)} positional arguments")
        self.positions = tuple([position % len(args) for position in positions])
        if len(set(self.positions)) < len(positions):
            raise ValueError(f"argnums names an argument twice: {positions}")
        self.fun, self.args, self.kwargs, self.has_aux = fun, args, kwargs, has_aux
        self.variables = Variables(tuple([args[position] for position in self.positions]))

    def require_variables(self) -> None:
        """An int where a float was meant must not give a derivative of None, or of 0."""
        for position in self.positions:
            leaves = flatten(self.args[position])[0]
            if leaves and not any([is_inexact(leaf) for leaf in leaves]):
                what = f"an array of {leaves[0].dtype}" if isinstance(leaves[0], ndarray) else type(leaves[0]).__name__
                verb = "is" if kind_of(self.args[position]) is None else "holds no float, only"
                raise TypeError(
                    f"a derivative is taken by floats, arrays of floats, and tuples, lists, dicts and dataclasses of "
                    f"them, but argument {position} {verb} {what}"
                )

    def run(self, arrays: Arrays) -> tuple[Any, Any]:
        """The function's result and its auxiliary data, at these values of the variables."""
        args = list(self.args)
        for position, arg in zip(self.positions, self.variables.at(arrays)):
            args[position] = arg
        out = self.fun(*args, **self.kwargs)
        if not self.has_aux:
            return out, None
        if not isinstance(out, (tuple, list)) or len(out) != 2:
            raise TypeError("with has_aux=True, the function must return a pair: its result, and the auxiliary data")
        return out[0], out[1]

    def flat(self, *arrays: Any) -> tuple[Arrays, tuple[Any, Any, Form]]:
        """As the compiler's transformations call it: the outputs' arrays, and what goes with them."""
        out, aux = self.run(arrays)
        outputs, form = outputs_of(out)
        return outputs, (out, aux, form)
