"""NumPy's exceptions and warnings."""

from _array.axes import AxisError  # noqa: F401


class ComplexWarning(RuntimeWarning):
    pass


class RankWarning(UserWarning):
    pass


class VisibleDeprecationWarning(UserWarning):
    pass
