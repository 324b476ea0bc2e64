"""The last call of a Cell or a `jit` function from host code, which `msc run --grad` takes as its entry."""

from typing import Any

last: tuple[Any, tuple[Any, ...], dict[str, Any]] | None = None
