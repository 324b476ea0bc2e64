"""NumPy's exceptions and warnings. msc issues none of the warnings; programs name them to filter them."""

from _array.axes import AxisError  # noqa: F401


class ComplexWarning(RuntimeWarning):
    pass


class RankWarning(UserWarning):
    pass


class VisibleDeprecationWarning(UserWarning):
    pass
