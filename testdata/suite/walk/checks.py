"""What must hold of one recipe applied to one function."""

import re

import _msc
import mindspore as ms
import numpy as np
from compare import disagreement, fits, flat, imprecision, is_smooth, leaves, step_for, total, types, wrong_slope
from inputs import REALISTIC, SIZES, corners, direction_for, inputs

# The IR of every case so far. Most names are faces of a few functions, whose derivatives need checking only once.
PROGRAMS = set()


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


class Case:
    """`functions` has the function for each dtype, since a layer's Parameters have one.

    A function of NumPy or `math` may refuse a derivative. Each check yields `(check, where, fault)`.
    """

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

    def up_to(self, order, floats, others, direction=(), loss_scale=None):
        """The results, then the gradients of their total, then its Hessian times the direction.

        The order is a string, so that it never becomes a run-time value.
        """
        if order == "0":
            return (self.value(floats, others),)

        def scalar(*floats):
            lower = self.up_to(str(int(order) - 1), floats, others)
            if order == "1":
                return total(lower[0]) * (1 if loss_scale is None else loss_scale), lower
            return sum([(gradient * d).sum() for gradient, d in zip(lower[1], direction)]), lower

        (_, lower), gradients = ms.value_and_grad(scalar, tuple(range(len(floats))), has_aux=True)(*floats)
        return *lower, leaves(gradients)

    def unpacked(self, order, loss_scale, *tensors):
        count, end = sum(self.is_float), len(self.names)
        return self.up_to(order, tensors[:count], tensors[count:end], tensors[end:], loss_scale)

    def compiled(self, order, floats, others, direction=(), loss_scale=None):
        """Each tensor is an argument of its own, so that its extents become run-time values as soon as they change."""
        return attempt(ms.jit(self.unpacked), str(order), loss_scale, *floats, *others, *direction)

    def applies(self):
        results = attempt(self.value, *self.inputs(SIZES[0]))
        return not failed(results) and len(results) > 0 and not flat(results).isnan().any()

    def is_new(self, floats, others):
        def labelled(*tensors):
            return "", self.unpacked("0", None, *tensors)

        saved = attempt(_msc.save_graph, labelled, floats + others, [None] * len(self.names))
        if failed(saved):
            return True
        count = len(PROGRAMS)
        PROGRAMS.add(re.sub(r', "location": \d+', "", saved[1].partition('"locations"')[0]))
        return len(PROGRAMS) > count

    def fault_at(self, order, point, others, may_kink):
        """Compiled against eager code, and then each derivative against differences of the order below."""
        direction = direction_for(point)

        def value(floats):
            results = attempt(self.value, floats, others)
            return None if failed(results) or types(results) != types(eager) else total(results)

        def gradient(floats):
            outcome = self.compiled(order, floats, others, direction)
            return None if failed(outcome) else flat(outcome[1])

        eager, outcome = attempt(self.value, point, others), self.compiled(order, point, others, direction)
        if failed(outcome) and self.may_refuse and order > 0:
            return self.fault_at(order - 1, point, others, may_kink)
        if failed(eager) and failed(outcome):
            return None
        if failed(eager) or failed(outcome):
            return "compiled", f"only eager code raises {eager!r}" if failed(eager) else f"raises {outcome!r}"
        if fault := disagreement(outcome[0], eager):
            return "compiled", fault
        step = step_for(eager)

        def is_kink(*functions):
            return may_kink and not all([is_smooth(function, point, step) for function in functions])

        if order > 0 and (fault := wrong_slope(value, point, (flat(outcome[1]) * flat(direction)).sum(), step)):
            if is_kink(value):
                return None
            if order == 1:
                return "order 1", fault
            return self.fault_at(1, point, others, may_kink) or ("order 2", f"the gradient inside it: {fault}")
        if order > 1 and (fault := wrong_slope(gradient, point, flat(outcome[2]), step)) and not is_kink(value, gradient):
            return "order 2", fault

    def faults_in_float64(self, order):
        floats, others = self.inputs(SIZES[0])
        if order > 0 and not self.is_new(floats, others):
            return
        trials = [(where, order, point, others) for where, point in corners(floats).items()]
        trials += [(f"later shapes {n}", min(order, 1), *self.inputs(size)) for n, size in enumerate(SIZES[1:], 1)]
        for where, *trial in trials:
            if found := self.fault_at(*trial, may_kink=where != "ordinary values"):
                yield found[0], where, found[1]

    def faults_in(self, narrow, wide, scales, size, order):
        """Values, or gradients, are those of a wider dtype for the same inputs, wherever they fit."""
        floats, others = self.inputs(size)
        if order > 0 and not self.is_new([x.astype(narrow) for x in floats], others):
            return
        for scale in scales:
            point = [(x * scale).astype(narrow) for x in floats]
            wide_point = [x.astype(wide) for x in point]
            expected = attempt(self.value, wide_point, others)
            if failed(expected):
                if scale == 1:
                    yield str(wide).lower(), "scale 1", repr(expected)
                continue  # At other scales, the inputs may be outside the domain.
            if order == 0:
                eager, compiled = [attempt(f, point, others) for f in (self.value, ms.jit(self.value))]
                fault = repr(eager) if failed(eager) else imprecision(eager, expected, narrow)
                fault = fault or (repr(compiled) if failed(compiled) else imprecision(compiled, expected, narrow))
            else:
                # As in training, a loss is scaled, or the gradient of each of its many terms would be subnormal.
                loss_scale = ms.Tensor(64.0 if expected[0].size == 1 and point[0].size > 1000 else 1.0, ms.float64)
                got, wider = [self.compiled(1, x, others, (), loss_scale) for x in (point, wide_point)]
                if failed(wider) or not all([fits(x, narrow).all() for x in expected + wider[1]]):
                    continue
                fault = repr(got) if failed(got) else imprecision(got[1], wider[1], narrow)
            if fault:
                yield f"{str(narrow).lower()} {'gradient' if order else 'value'}", f"scale {scale}", fault

    def faults_in_float16(self, order):
        scales = (1, 200) if any([name.isupper() for name in self.names]) else (1, 8, 200, 0.002)
        return self.faults_in(ms.float16, ms.float32, scales, REALISTIC, order)

    def faults_in_float32(self, order):
        """At these scales a square overflows, or rounds to zero."""
        return self.faults_in(ms.float32, ms.float64, (1e20, 1e-25), SIZES[0], order)
