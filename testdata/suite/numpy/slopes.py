"""A case as a real function of one real vector, so that any of them can be differentiated and mapped."""

import copy

import msc
import numpy as np
import numpy_probe


def irregular(count, phase):
    index = np.arange(count)
    return np.sin(0.37 * index * index + 1.3 * index + phase)


def weighted_sum(result):
    """Of the finite numbers. Narrow floats are left out, since their rounding would drown a difference."""
    if isinstance(result, (tuple, list)):
        return sum([(1 + position / 4) * weighted_sum(item) for position, item in enumerate(result)], 0.0)
    if not isinstance(result, (np.ndarray, np.generic, float, complex)):
        return 0.0
    x = np.ravel(result)
    if x.dtype == np.complex128:
        return weighted_sum((x.real, x.imag))
    if x.dtype != np.float64 and x.dtype.kind not in "biu":
        return 0.0
    return np.sum(np.where(np.isfinite(x), x, 0.0) * irregular(x.size, 0.9))


class Displaced:
    """Adds the vector to the case's inputs of double precision, and sums the results."""

    def __init__(self, case):
        held = case.__globals__.get("HELD", "").split()
        self.case, self.size, self.layout = case, 0, []
        for name, x in zip(numpy_probe.parameters(case), numpy_probe.inputs(case)):
            if name in held or not isinstance(x, (np.ndarray, float)) or np.result_type(x) not in (float, complex):
                self.layout.append(None)
                continue
            is_hermitian = np.ndim(x) == 2 and np.array_equal(x, x.conj().T)
            self.layout.append((self.size, is_hermitian))
            self.size += np.size(x) * (1 + np.iscomplexobj(x))

    def point(self):
        """Off the ties, knots and whole numbers of the inputs, where there may be no derivative."""
        return 0.002 * np.sign(irregular(self.size, 0.3)) + 0.008 * irregular(self.size, 0.3)

    def direction(self):
        return irregular(self.size, 2.0)

    def __call__(self, shift, inputs):
        moved = [self.moved(x, shift, *place) if place else self.fresh(x) for x, place in zip(inputs, self.layout)]
        return weighted_sum(self.case(*moved))

    def transformed(self, point, direction, inputs):
        """The slope by reverse mode and by forward mode, and the values at the point and a little way on."""

        def f(shift):
            return self(shift, inputs)

        lanes = np.stack([point, point + 1e-3 * direction])
        return msc.grad(f)(point) @ direction, msc.jvp(f, (point,), (direction,))[1], msc.vmap(f)(lanes)

    @staticmethod
    def fresh(x):
        """A case may write to an array, or draw from a generator."""
        if isinstance(x, (np.random.Generator, np.random.RandomState)):
            return copy.deepcopy(x)
        return x.copy() if isinstance(x, np.ndarray) else x

    @staticmethod
    def moved(x, shift, start, is_hermitian):
        if isinstance(x, float):
            return x + shift[start]
        step = shift[start : start + x.size].reshape(x.shape)
        if np.iscomplexobj(x):
            step = step + 1j * shift[start + x.size : start + 2 * x.size].reshape(x.shape)
        return np.where(np.isfinite(x), x + (step + step.conj().T if is_hermitian else step), x)
