"""Symbolic extents."""

from collections.abc import Callable


class Symbol:
    """An extent `divisor * N + remainder` with N >= 1, within `min` and `max`. A `unique` one is equal everywhere."""

    def __init__(self, max: int = 0, min: int = 1, divisor: int = 1, remainder: int = 0, unique: bool = False) -> None:
        for name, value in (("max", max), ("min", min), ("divisor", divisor), ("remainder", remainder)):
            if type(value) is not int:
                raise TypeError(f"'{name}' of a Symbol must be an int, not {type(value).__name__}")
        if not isinstance(unique, bool):
            raise TypeError(f"'unique' of a Symbol must be a bool, not {type(unique).__name__}")
        if min < 1 or divisor < 1:
            raise ValueError(f"'min' and 'divisor' of a Symbol must be positive, but got {min} and {divisor}")
        if 0 < max < min:
            raise ValueError(f"'max' of a Symbol must be at least its 'min' {min}, but got {max}")
        if not 0 <= remainder < divisor:
            raise ValueError(f"'remainder' of a Symbol must be in [0, {divisor}), but got {remainder}")
        self.max = max
        self.min = min
        self.divisor = divisor
        self.remainder = remainder
        self.unique = unique

    def check(self, extent: int, refuse: Callable[[str], None]) -> None:
        """Calls `refuse` with the constraint that `extent` breaks, if any."""
        if extent < self.min:
            refuse(f"at least {self.min} (Symbol min)")
        if 0 < self.max < extent:
            refuse(f"at most {self.max} (Symbol max)")
        if extent % self.divisor != self.remainder or extent < self.divisor:
            offset = f" + {self.remainder}" if self.remainder else ""
            refuse(f"{self.divisor}*N{offset} with N >= 1 (Symbol divisor{' and remainder' if offset else ''})")
