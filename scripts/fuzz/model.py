"""A model in CPython of the part of `mindspore` that the programs use: eager, on lists of dual numbers."""

import itertools
import operator
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

import duals
from duals import Dual, Function, Slopes, plain

float16 = float32 = float64 = float


def _made(items: list[Any], ndim: int = 1) -> "Tensor":
    tensor = object.__new__(Tensor)
    tensor.items, tensor.ndim = items, ndim
    return tensor


def _binary(function: Function) -> Function:
    def method(self: "Tensor", other: Any) -> "Tensor":
        if not isinstance(other, Tensor):
            return _made([function(a, other) for a in self.items], self.ndim)
        left, right = self.items, other.items
        if len(left) == 1:
            left = left * len(right)
        elif len(right) == 1:
            right = right * len(left)
        elif len(left) != len(right):
            raise TypeError("the shapes differ")
        return _made(list(map(function, left, right)), self.ndim or other.ndim)

    return method


def _unary(function: Function) -> Function:
    return lambda x: _made(list(map(function, x.items)), x.ndim)


class Tensor:
    """A scalar or a vector. A matrix is a list of vectors."""

    def __new__(cls, data: Any, *settings: Any, **named: Any) -> Any:
        data = data.tolist() if hasattr(data, "tolist") else data
        if isinstance(data, list) and data and isinstance(data[0], list):
            return [Tensor(row) for row in data]
        self = object.__new__(cls)
        self.items, self.ndim = (list(data), 1) if isinstance(data, list) else ([data], 0)
        return self

    items: list[Any]
    ndim: int
    __add__ = __radd__ = _binary(operator.add)
    __mul__ = __rmul__ = _binary(operator.mul)
    __sub__, __rsub__ = _binary(operator.sub), _binary(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _binary(operator.truediv), _binary(lambda a, b: b / a)
    __pow__, __mod__, __neg__ = _binary(operator.pow), _binary(operator.mod), _unary(operator.neg)
    __lt__, __gt__, __le__ = _binary(operator.lt), _binary(operator.gt), _binary(operator.le)

    def __deepcopy__(self, memo: Any) -> "Tensor":
        return _made(list(self.items), self.ndim)

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.items),) * self.ndim

    def item(self) -> Any:
        if len(self.items) != 1:
            raise TypeError("not a single element")
        return plain(self.items[0])

    def __bool__(self) -> bool:
        return bool(self.item())

    def __index__(self) -> int:
        return self.item()

    def __float__(self) -> float:
        return float(self.item())

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("a scalar has no length")
        return len(self.items)

    def __iter__(self) -> Iterator["Tensor"]:
        return (self[i] for i in range(len(self)))

    def _position(self, key: Any, error: type[Exception]) -> int:
        """MindSpore has other errors for an index that is a tensor."""
        if not -len(self) <= operator.index(key) < len(self):
            raise error() if isinstance(key, Tensor) else IndexError()
        return operator.index(key)

    def __getitem__(self, key: Any) -> "Tensor":
        if isinstance(key, slice):
            return _made(self.items[: len(self)][key])
        if isinstance(key, Tensor) and key.ndim:
            return _made(list(itertools.compress(self.items, key.items)))
        return _made([self.items[self._position(key, RuntimeError)]], 0)

    def __setitem__(self, key: Any, value: Any) -> None:
        places = range(len(self))[key] if isinstance(key, slice) else [self._position(key, ValueError)]
        values = (_made([0.0] * len(places)) + value).items
        if len(values) != len(places):
            raise TypeError("the shapes differ")
        for place, item in zip(places, values):
            self.items[place] = plain(item) if isinstance(self, Parameter) else item

    def tolist(self) -> Any:
        return list(map(plain, self.items)) if self.ndim else self.item()

    def astype(self, dtype: Function) -> "Tensor":
        """Exact only for values that every float type holds."""
        return _unary(dtype)(self)

    def sum(self) -> "Tensor":
        return _made([sum(self.items, 0.0)], 0)

    def mean(self) -> "Tensor":
        return self.sum() / len(self)


class Parameter(Tensor):
    pass


def _assign(target: Tensor, value: Tensor) -> None:
    target[:] = value


def _joined(tensors: Iterable[Tensor]) -> Tensor:
    return _made([item for tensor in tensors for item in tensor.items])


def _split(x: Tensor, size: int) -> tuple[Tensor, ...]:
    return tuple(x[start : start + size] for start in range(0, len(x), size))


ops = SimpleNamespace(
    **{name: _unary(getattr(duals, name)) for name in ("sin", "cos", "tanh", "exp", "log", "sqrt")},
    abs=_unary(duals.absolute),
    stop_gradient=_unary(plain),
    sigmoid=lambda x: 1 / (1 + ops.exp(-x)),
    softmax=lambda x: ops.exp(x) / ops.exp(x).sum(),
    maximum=_binary(max),
    where=lambda mask, x, y: _made([a if chosen else b for chosen, a, b in zip(mask.items, x.items, y.items)]),
    matmul=lambda matrix, x: _joined((row * x).sum() for row in matrix),
    cat=_joined,
    split=_split,
    chunk=lambda x, count: _split(x, -(-len(x) // count)),
    tile=lambda x, counts: _made(x.items * counts[0]),
    roll=lambda x, shift, axis: _joined((x[-shift % len(x) :], x[: -shift % len(x)])),
    cumsum=lambda x, axis: _made(list(itertools.accumulate(x.items))),
    assign=_assign,
    assign_add=lambda target, value: _assign(target, target + value),
)


def _pushed(function: Function, x: Tensor, slopes: list[Any], zero: Any) -> tuple[Tensor, list[Any]]:
    """The result, and the slope of each of its elements."""
    with duals.new_level() as level:
        y = function(_made([Dual(level, item, slope) for item, slope in zip(x.items, slopes)], x.ndim))
    pairs = [duals.parts(item, level, zero) for item in y.items]
    return _made([value for value, _ in pairs], y.ndim), [slope for _, slope in pairs]


def _unit_vectors(size: int) -> list[list[float]]:
    return [[float(i == j) for j in range(size)] for i in range(size)]


def _with_jacobian(function: Function, x: Tensor) -> tuple[Tensor, list[Tensor]]:
    size = len(x.items)
    y, rows = _pushed(function, x, list(map(Slopes, _unit_vectors(size))), [0.0] * size)
    return y, [_made(list(row), x.ndim) for row in rows]


def jvp(function: Function, x: Tensor, tangent: Tensor) -> tuple[Tensor, Tensor]:
    y, slopes = _pushed(function, x, tangent.items, 0.0)
    return y, _made(slopes, y.ndim)


def vjp(function: Function, x: Tensor) -> tuple[Tensor, Function]:
    y, rows = _with_jacobian(function, x)
    return y, lambda seed: (sum(row * weight for row, weight in zip(rows, seed.items)),)


def jacfwd(function: Function) -> Function:
    return lambda x: _with_jacobian(function, x)[1]


def grad(function: Function) -> Function:
    return lambda x: sum(jacfwd(function)(x))


jacrev = jacfwd


def vmap(function: Function) -> Function:
    return lambda xs: _joined(map(function, xs))


def jit(function: Function) -> Function:
    return function


def mutable(number: int) -> int:
    return number


class Cell:
    construct: Function
    bprop: Function

    def __call__(self, *args: Any) -> Any:
        level = max(map(duals.innermost_level, args[0].items)) if hasattr(self, "bprop") else 0
        if not level:
            return self.construct(*args)
        pairs = [duals.parts(item, level, None) for item in args[0].items]
        x = _made([value for value, _ in pairs])
        y = self(x)
        items = []
        for value, seed in zip(y.items, _unit_vectors(len(y))):
            (row,) = self.bprop(x, y, _made(seed))
            first, *rest = [slope * weight for (_, slope), weight in zip(pairs, row.items) if slope is not None]
            items.append(Dual(level, value, sum(rest, first)))
        return _made(items)


nn = SimpleNamespace(Cell=Cell)
