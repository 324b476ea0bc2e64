"""What every distribution of one variable does with its arguments, around the formulas of a subclass.

A formula sees only valid shapes, and points of the standard form that are inside its support. Any other element is
swapped for a harmless one before, and gets its fixed answer after, so that it puts no NaN into a gradient.
"""

import math
from collections.abc import Callable
from typing import Any

import _msc
import numpy as np
from _array.elementwise import isfinite, isnan
from _array.implicit import as_solution
from _array.special import log_of_share
from _msc import select
from _unused import refuse
from numpy import random
from numpy._ndarray import unboxed

Formula = Callable[..., Any]


def generator_of(random_state: Any) -> Any:
    if random_state is None or random_state is random:
        return random._state
    is_generator = isinstance(random_state, (random.Generator, random.RandomState))
    return random_state if is_generator else random.RandomState(random_state)


def _of_point(name: str) -> Formula:
    return lambda self, x: self._call(name, x)


def _of_nothing(name: str) -> Formula:
    return lambda self: self._call(name)


class Frozen:
    """A distribution with its parameters."""

    def __init__(self, dist: "Distribution", args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.dist, self.args, self.kwds = dist, args, kwds
        self.a, self.b = [unboxed(np.asarray(end)) for end in dist._support(*dist._bind(args, kwds)[0])]

    def _call(self, name: str, *point: Any) -> Any:
        return getattr(self.dist, name)(*point, *self.args, **self.kwds)

    pdf, logpdf, cdf, logcdf, sf, logsf = [_of_point(name) for name in "pdf logpdf cdf logcdf sf logsf".split()]
    median, mean, var, std = [_of_nothing(name) for name in ("median", "mean", "var", "std")]
    entropy, support = _of_nothing("entropy"), _of_nothing("support")
    pmf: Formula = lambda self, k: self._call("pmf", k)
    logpmf: Formula = lambda self, k: self._call("logpmf", k)
    ppf: Formula = lambda self, q: self._call("ppf", q)
    isf: Formula = lambda self, q: self._call("isf", q)
    interval: Formula = lambda self, confidence: self._call("interval", confidence)

    def stats(self, moments: str = "mv") -> Any:
        return self.dist.stats(*self.args, moments=moments, **self.kwds)

    def rvs(self, size: Any = None, random_state: Any = None) -> Any:
        return self.dist.rvs(*self.args, size=size, random_state=random_state, **self.kwds)


class Distribution:
    """A subclass has `_cdf`, `_sf`, `_ppf` and `_isf` of a point and the shapes, and `_mean`, `_var` and `_entropy`."""

    a, b = -math.inf, math.inf  # The support, unless `_support` has it by the shapes.
    _shapes: dict[str, float] = {}  # Their names, with a harmless value for each.
    _placement: dict[str, float] = {"loc": 0.0, "scale": 1.0}
    _interior = 0.5  # A point inside the support.

    _cdf: Formula
    _sf: Formula
    _ppf: Formula
    _isf: Formula
    _mean: Formula
    _var: Formula
    _logcdf: Formula = lambda self, *given: log_of_share(self._cdf(*given), self._sf(*given))
    _logsf: Formula = lambda self, *given: log_of_share(self._sf(*given), self._cdf(*given))
    _support: Formula = lambda self, *_shapes: (self.a, self.b)
    _inside: Formula = lambda self, *_shapes: self._interior
    _draw: Formula = lambda self, generator, size, *shapes: self._ppf(generator.uniform(size=size), *shapes)

    def __init__(self, name: str) -> None:
        self.name, self.numargs, self.shapes = name, len(self._shapes), ", ".join(self._shapes) or None

    def __call__(self, *args: Any, **kwds: Any) -> Frozen:
        return Frozen(self, args, kwds)

    freeze = __call__

    def _entropy(self, *_shapes: Any) -> Any:
        raise NotImplementedError(f"msc does not implement {self.name}.entropy")

    def _are_valid(self, *shapes: Any) -> Any:
        are_valid = True
        for shape in shapes:
            are_valid = (shape > 0) & are_valid
        return are_valid

    def _bind(self, args: tuple[Any, ...], kwds: dict[str, Any]) -> tuple[list[Any], Any, Any]:
        """The shapes, the location and the scale, as arrays."""
        names = [*self._shapes, *self._placement]
        if len(args) > len(names):
            raise TypeError(f"{self.name} takes at most {len(names)} parameters, but {len(args)} were given")
        for name in kwds:
            if name not in names[len(args) :]:
                complaint = "multiple values for argument" if name in names else "an unexpected keyword argument"
                raise TypeError(f"{self.name} got {complaint} {name!r}")
        given = {"loc": 0.0, "scale": 1.0, **dict(zip(names, args)), **kwds}
        for name in self._shapes:
            if name not in given:
                raise TypeError(f"{self.name} is missing its shape parameter {name!r}")
        shapes = [np.asarray(given[name], float) for name in self._shapes]
        return shapes, np.asarray(given["loc"], float), np.asarray(given["scale"], float)

    def _parameters(self, args: tuple[Any, ...], kwds: dict[str, Any]) -> tuple[list[Any], Any, Any, Any]:
        """The same, made harmless, and then where they were valid."""
        shapes, loc, scale = self._bind(args, kwds)
        has_shapes, has_scale, has_loc = self._are_valid(*shapes), scale > 0, loc == loc
        shapes = [select(has_shapes, shape, harmless) for shape, harmless in zip(shapes, self._shapes.values())]
        return shapes, select(has_loc, loc, 0), select(has_scale, scale, 1), has_scale & has_shapes & has_loc

    def _at_point(self, x: Any, parameters: tuple[Any, ...], formula: Formula, holds: Formula, outside: Formula) -> Any:
        """`formula(z, *shapes)` where `holds(z, low, high)`, and else `outside(z >= high)`."""
        shapes, loc, scale, is_valid = parameters
        x = np.asarray(x, float)
        is_finite = isfinite(x)
        z = (select(is_finite, x, 0) - loc) / scale
        low, high = self._support(*shapes)
        is_inside = holds(z, low, high) & is_finite
        value = formula(select(is_inside, z, self._inside(*shapes)), *shapes)
        value = select(is_inside, value, outside(select(is_finite, z >= high, x > 0)))
        return unboxed(select(is_valid & ~isnan(x), value, math.nan))

    def _tail(self, x: Any, args: Any, kwds: Any, formula: Formula, below: float, above: float) -> Any:
        def outside(is_above: Any) -> Any:
            return select(is_above, above, below)

        return self._at_point(x, self._parameters(args, kwds), self._at_steps(formula), self._splits, outside)

    _at_steps: Formula = lambda _self, formula: formula
    _splits: Formula = lambda _self, z, low, high: (z > low) & (z < high)

    def cdf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        return self._tail(x, args, kwds, self._cdf, 0.0, 1.0)

    def sf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        return self._tail(x, args, kwds, self._sf, 1.0, 0.0)

    def logcdf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        return self._tail(x, args, kwds, self._logcdf, -math.inf, 0.0)

    def logsf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        return self._tail(x, args, kwds, self._logsf, 0.0, -math.inf)

    @staticmethod
    def _placed(z: Any, loc: Any, scale: Any, is_valid: Any) -> Any:
        is_finite = isfinite(np.asarray(z))
        return unboxed(select(is_valid, select(is_finite, select(is_finite, z, 0.0) * scale + loc, z), math.nan))

    _quantile_ends: Formula = lambda self, *shapes: self._support(*shapes)

    def _quantile(self, q: Any, args: Any, kwds: Any, formula: Formula, at_top: float) -> Any:
        shapes, loc, scale, is_valid = self._parameters(args, kwds)
        q = np.asarray(q, float)
        is_inside = (q > 0) & (q < 1)
        low, high = self._quantile_ends(*shapes)
        z = select(is_inside, formula(select(is_inside, q, 0.5), *shapes), select(q == at_top, high, low))
        return self._placed(z, loc, scale, is_valid & (q >= 0) & (q <= 1))

    def ppf(self, q: Any, *args: Any, **kwds: Any) -> Any:
        return self._quantile(q, args, kwds, self._ppf, 1.0)

    def isf(self, q: Any, *args: Any, **kwds: Any) -> Any:
        return self._quantile(q, args, kwds, self._isf, 0.0)

    def median(self, *args: Any, **kwds: Any) -> Any:
        return self.ppf(0.5, *args, **kwds)

    def interval(self, confidence: Any, *args: Any, **kwds: Any) -> tuple[Any, Any]:
        mass = np.asarray(confidence, float)
        _msc.require(~np.any((mass < 0) | (mass > 1)), "ValueError", "confidence must be between 0 and 1 inclusive")
        return self.ppf((1 - mass) / 2, *args, **kwds), self.ppf((1 + mass) / 2, *args, **kwds)

    def support(self, *args: Any, **kwds: Any) -> tuple[Any, ...]:
        shapes, *placement = self._parameters(args, kwds)
        return tuple([self._placed(end, *placement) for end in self._support(*shapes)])

    def mean(self, *args: Any, **kwds: Any) -> Any:
        shapes, *placement = self._parameters(args, kwds)
        return self._placed(self._mean(*shapes), *placement)

    def var(self, *args: Any, **kwds: Any) -> Any:
        shapes, _, scale, is_valid = self._parameters(args, kwds)
        return self._placed(self._var(*shapes), 0.0, scale * scale, is_valid)

    def std(self, *args: Any, **kwds: Any) -> Any:
        return _msc.sqrt(self.var(*args, **kwds))

    def stats(self, *args: Any, moments: str = "mv", **kwds: Any) -> Any:
        refuse("stats", moments=bool(set(moments) - set("mv")))
        found = [moment(*args, **kwds) for letter, moment in (("m", self.mean), ("v", self.var)) if letter in moments]
        return found[0] if len(found) == 1 else tuple(found)

    def entropy(self, *args: Any, **kwds: Any) -> Any:
        shapes, _, scale, is_valid = self._parameters(args, kwds)
        return unboxed(select(is_valid, self._entropy(*shapes) + _msc.log(scale), math.nan))

    def rvs(self, *args: Any, size: Any = None, random_state: Any = None, **kwds: Any) -> Any:
        if len(args) == len(self._shapes) + len(self._placement) + 1:
            args, size = args[:-1], args[-1]
        shapes, loc, scale = self._bind(args, kwds)
        complaint = f"Domain error in the arguments of {self.name}: the scale or a shape is out of its range"
        _msc.require(np.all((scale >= 0) & self._are_valid(*shapes)), "ValueError", complaint)
        shape = _msc.broadcast_shapes(*[each.shape for each in (*shapes, loc, scale)])
        size = shape if size is None else (size,) if np.ndim(size) == 0 else tuple(size)
        if _msc.broadcast_shapes(shape, size) != size:
            raise ValueError(f"size does not match the broadcast shape of the parameters. {size}, {shape}")
        return self._as_sample(np.asarray(self._draw(generator_of(random_state), size, *shapes)) * scale + loc)

    _as_sample: Formula = lambda _self, values: values


def _is_before(a: Any, b: Any, strictly: Any) -> Any:
    if isinstance(strictly, bool):
        return a < b if strictly else a <= b
    return select(strictly, a < b, a <= b)


class Continuous(Distribution):
    """A subclass also has `_logpdf`."""

    _is_open = False  # Whether the density is taken to be 0 at the ends of the support.
    _vanishes: Formula = lambda _self, *_shapes: (False, False)  # Whether these shapes make it 0 at each end.
    _logpdf: Formula
    _pdf: Formula = lambda self, *given: _msc.exp(self._logpdf(*given))

    def _density(self, x: Any, parameters: tuple[Any, ...], formula: Formula, outside: float) -> Any:
        def holds(z: Any, low: Any, high: Any) -> Any:
            at_low, at_high = (True, True) if self._is_open else self._vanishes(*parameters[0])
            return _is_before(low, z, at_low) & _is_before(z, high, at_high)

        return self._at_point(x, parameters, formula, holds, lambda _: outside)

    def pdf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        parameters = self._parameters(args, kwds)
        return self._density(x, parameters, lambda *given: self._pdf(*given) / parameters[2], 0.0)

    def logpdf(self, x: Any, *args: Any, **kwds: Any) -> Any:
        parameters = self._parameters(args, kwds)
        return self._density(x, parameters, lambda *given: self._logpdf(*given) - _msc.log(parameters[2]), -math.inf)


class Symmetric(Continuous):
    """About 0."""

    _sf: Formula = lambda self, z, *shapes: self._cdf(-z, *shapes)
    _logsf: Formula = lambda self, z, *shapes: self._logcdf(-z, *shapes)
    _isf: Formula = lambda self, q, *shapes: 0.0 - self._ppf(q, *shapes)
    _mean: Formula = lambda _self, *_shapes: 0.0


class ByInversion(Continuous):
    """One whose quantiles have no formula. Its support is all numbers, or the positive ones."""

    def _solve(self, log_tail: Formula, sign: int, q: Any, given: tuple[Any, ...]) -> Any:
        """Bisects the logarithm of the point, or its inverse sinh. `sign` is that of the tail's slope."""
        point = _msc.exp if self.a == 0 else _msc.sinh
        target, shapes = _msc.log(q), [_msc.stop_gradient(shape) for shape in given]
        middle = np.zeros(_msc.broadcast_shapes(*[np.shape(each) for each in (q, *shapes)]))
        step = 64.0
        for _ in range(64):
            is_past = sign * (log_tail(point(middle), *shapes) - target) > 0
            middle, step = middle + np.where(is_past, -step, step), step / 2
        z = point(middle)
        slope = sign * _msc.exp(self._logpdf(z, *shapes) - log_tail(z, *shapes))
        return as_solution(z, lambda z: log_tail(z, *given) - target, lambda error: error / slope)

    _ppf: Formula = lambda self, q, *shapes: self._solve(self._logcdf, 1, q, shapes)
    _isf: Formula = lambda self, q, *shapes: self._solve(self._logsf, -1, q, shapes)


class ByHazard(Continuous):
    """One that is given by `_logsf`, and by `_at_hazard`, which inverts the negative of that."""

    _at_hazard: Formula
    _cdf: Formula = lambda self, *given: -_msc.expm1(self._logsf(*given))
    _sf: Formula = lambda self, *given: _msc.exp(self._logsf(*given))
    _ppf: Formula = lambda self, q, *shapes: self._at_hazard(-_msc.log1p(-q), *shapes)
    _isf: Formula = lambda self, q, *shapes: self._at_hazard(-_msc.log(q), *shapes)
