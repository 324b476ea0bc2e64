"""The parts of SciPy that are called inside a loss, native and differentiable."""
