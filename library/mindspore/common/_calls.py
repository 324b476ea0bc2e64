"""The last calls from host code, from which `msc run --grad` takes its entry and the entry's arguments."""

from typing import Any

Call = tuple[Any, tuple[Any, ...], dict[str, Any]]

last: Call | None = None  # Of a Cell or a `jit` function.
last_differentiated: Call | None = None  # Of a plain function, through any number of gradients.
