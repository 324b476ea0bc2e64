"""The transforms of `ops`, under NumPy's names for their arguments."""

from typing import Any

from mindspore.ops.function import fourier

_RENAMED = {"a": "input", "x": "input", "axis": "dim", "axes": "dim"}


def __getattr__(name: str) -> Any:
    if "fft" not in name or not hasattr(fourier, name):
        raise AttributeError(f"module 'mindspore.numpy.fft' has no attribute {name!r}")
    function = getattr(fourier, name)
    return lambda *args, **named: function(*args, **{_RENAMED.get(key, key): value for key, value in named.items()})
