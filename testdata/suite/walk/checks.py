"""What must hold of one recipe applied to one function. Each check yields a line for each fault that it finds."""

import mindspore as ms
import numpy as np
from inputs import REALISTIC, SIZES, corners, inputs, pattern, with_non_finite
from mindspore import Tensor, ops

STEP = 1e-6
# The weights of results in the sum that is differentiated. They are exact in float16.
WEIGHTS = (pattern((1 << 19,), 0.8) * 32).round() / 64 + 1


def leaves(result):
    """The numbers in a result, as real tensors."""
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in leaves(item)]
    if isinstance(result, (ms.COOTensor, ms.CSRTensor, ms.RowTensor)):
        return [result.values]
    if not isinstance(result, (Tensor, np.ndarray, np.generic, int, float)):
        return []
    if not isinstance(result, Tensor):
        result = Tensor(np.array(result))
    return [result.real(), result.imag()] if result.is_complex() else [result]


def total(results):
    weighted = Tensor(0.0, ms.float64)
    for offset, result in enumerate(results):
        if result.is_floating_point():
            weighted += (result.reshape(-1).double() * WEIGHTS[offset : offset + result.size]).sum()
    return weighted


def flat(tensors):
    return ops.cat([x.reshape(-1).double() for x in tensors] or [WEIGHTS[:0]])


def difference(got, expected, allowed):
    """Describes the first element that is further off than allowed."""
    wrong = ~(((got - expected).abs() <= allowed) & expected.isfinite() | (got == expected) | got.isnan() & expected.isnan())
    if wrong.any():
        at = int(wrong.int().argmax())
        return f"element {at} is {float(got[at]):.6g}, not {float(expected[at]):.6g}"


def types(tensors):
    return [(x.dtype, x.shape) for x in tensors]


def disagreement(got, expected):
    if types(got) != types(expected):
        return f"gives {types(got)}, not {types(expected)}"
    precision = 1e-4 if any([x.dtype == ms.float32 for x in got]) else 1e-8
    return difference(flat(got), flat(expected), precision * (1 + flat(expected).abs()))


def attempt(function, *arguments):
    """The result, or the exception. Every call draws the same random numbers."""
    ms.set_seed(1)
    np.random.seed(1)
    try:
        return function(*arguments)
    except Exception as error:
        return error


def failed(outcome):
    return isinstance(outcome, Exception)


def moved(point, direction, step):
    return [x + step * d for x, d in zip(point, direction)]


def direction_for(point, phase):
    return [pattern(x.shape, phase + position) for position, x in enumerate(point)]


def is_smooth(function, point):
    """Whether one-sided differences are linear in their direction, as they are only where there is a derivative."""
    u, v = direction_for(point, 0.3), direction_for(point, 2.9)
    directions = u, [-a for a in u], v, [-(a + b) / 2 for a, b in zip(u, v)]
    centre, *around = [function(point), *[function(moved(point, d, STEP)) for d in directions]]
    if any([each is None for each in around]):
        return False
    along_u, against_u, along_v, against_both = [(each - centre) / STEP for each in around]
    gaps = (along_u + against_u).abs() + (along_u + along_v + 2 * against_both).abs()
    return bool((gaps / (1 + along_u.abs()) <= 1e-4).all())


def wrong_slope(function, point, slope):
    """Compares the slope along the point's direction with a central difference, unless the function has a kink."""
    direction = direction_for(point, 0.3)
    ahead, behind = function(moved(point, direction, STEP)), function(moved(point, direction, -STEP))
    if ahead is None or behind is None:
        return None
    expected = (ahead - behind) / (2 * STEP)
    fault = difference(slope, expected, 1e-4 * (1 + expected.abs()))
    return fault if fault and is_smooth(function, point) else None


class Case:
    """`functions` has the function for each dtype, since a layer's Parameters have one."""

    def __init__(self, recipe, functions, may_refuse):
        self.recipe, self.functions, self.may_refuse = recipe, functions, may_refuse
        self.names = recipe.__code__.co_varnames[1 : recipe.__code__.co_argcount]
        self.is_float = [x.is_floating_point() for x in inputs(self.names, SIZES[0])]

    def inputs(self, size):
        """The floats, and the rest."""
        given = list(zip(inputs(self.names, size), self.is_float))
        return [x for x, is_float in given if is_float], [x for x, is_float in given if not is_float]

    def value(self, floats, others):
        sources = iter(others), iter(floats)
        arguments = [next(sources[is_float]).copy() for is_float in self.is_float]  # Some functions write to them.
        return leaves(self.recipe(self.functions[floats[0].dtype], *arguments))

    def first_order(self, floats, others, loss_scale=1):
        def weighted(*floats):
            results = self.value(floats, others)
            return total(results) * loss_scale, results

        (_, results), gradients = ms.value_and_grad(weighted, tuple(range(len(floats))), has_aux=True)(*floats)
        return results, leaves(gradients)

    def second_order(self, floats, others, direction):
        """The results, the gradients, and the Hessian times the direction."""

        def slope(*floats):
            results, gradients = self.first_order(floats, others)
            return sum([(g * d).sum() for g, d in zip(gradients, direction)]), (results, gradients)

        (_, lower), curvature = ms.value_and_grad(slope, tuple(range(len(floats))), has_aux=True)(*floats)
        return *lower, leaves(curvature)

    def applies(self):
        results = attempt(self.value, *self.inputs(SIZES[0]))
        return not failed(results) and len(results) > 0 and not flat(results).isnan().any()

    def faults_at(self, point, others, orders):
        """Compiled against eager code, and then each derivative against differences of the order below."""
        direction = direction_for(point, 0.3)

        def compiled(floats):
            return attempt(ms.jit(self.second_order), floats, others, direction)

        def value(floats):
            results = attempt(self.value, floats, others)
            return None if failed(results) or types(results) != types(eager) else total(results).reshape(1)

        def gradient(floats):
            outcome = compiled(floats)
            return None if failed(outcome) else flat(outcome[1])

        eager, outcome = attempt(self.value, point, others), compiled(point)
        if failed(outcome) and self.may_refuse:
            outcome, orders = attempt(lambda: [ms.jit(self.value)(point, others)]), 0
        if failed(eager) or failed(outcome):
            if failed(eager) != failed(outcome):
                yield "compiled", f"only eager code raises {eager!r}" if failed(eager) else f"raises {outcome!r}"
        elif fault := disagreement(outcome[0], eager):
            yield "compiled", fault
        elif orders and (fault := wrong_slope(value, point, (flat(outcome[1]) * flat(direction)).sum().reshape(1))):
            yield "order 1", fault
        elif orders > 1 and (fault := wrong_slope(gradient, point, flat(outcome[2]))) and is_smooth(value, point):
            yield "order 2", fault

    def faults_in_float64(self):
        floats, others = self.inputs(SIZES[0])
        trials = [("ordinary values", floats, others, 2)]
        trials += [(name, point, others, 2) for name, point in corners(floats).items()]
        trials += [("NaN and infinities", [with_non_finite(floats[0]), *floats[1:]], others, 0)]
        trials += [(f"later shapes {n}", *self.inputs(size), 2) for n, size in enumerate(SIZES[1:], 1)]
        for where, *trial in trials:
            for check, fault in self.faults_at(*trial):
                yield check, where, fault

    def faults_in_float16(self):
        """Results and gradients are those of float32 inputs with the same values, wherever they fit the type."""
        floats, others = self.inputs(REALISTIC)
        is_large = any([name.isupper() for name in self.names])
        first_order = ms.jit(self.first_order)
        for scale in (1, 200) if is_large else (1, 8, 200, 0.002):
            halves = [(x * scale).half() for x in floats]
            eager = attempt(self.value, halves, others)
            # As in training, a mean is scaled, or the gradient of each of its many terms would be subnormal.
            loss_scale = 64 if is_large and not failed(eager) and eager[0].size == 1 else 1
            wide = attempt(first_order, [x.float() for x in halves], others, loss_scale)
            compiled = attempt(first_order, halves, others, loss_scale)
            if failed(wide):
                continue
            if failed(eager) or failed(compiled):
                yield "float16", f"scale {scale}", f"raises {eager if failed(eager) else compiled!r}"
                continue
            pairs = [("value", eager, wide[0]), ("compiled value", compiled[0], wide[0])]
            if all([fits(x).all() for x in (*wide[0], *wide[1])]):
                pairs.append(("gradient", compiled[1], wide[1]))
            for what, results, expected in pairs:
                if faults := [fault for pair in zip(results, expected) if (fault := half_difference(*pair))]:
                    yield f"float16 {what}", f"scale {scale}", faults[0]
                    break


def fits(x):
    return x.float().abs() < 65000


def half_difference(got, expected):
    """An element may be off by 1%, or by one rounding of the largest."""
    if got.shape != expected.shape:
        return f"has the shape {got.shape}, not {expected.shape}"
    got, expected = [ops.where(fits(expected), x.float(), 0).reshape(-1) for x in (got, expected)]
    size = expected.abs()
    return difference(got, expected, 0.01 * size + (0.002 * size.max() + 1e-6)) if got.size else None
