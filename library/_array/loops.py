"""Loops whose trips must run in order. Inside a compiled function they are rolled, as any other loop is."""

from collections.abc import Callable
from typing import Any

import _msc

# With fewer trips than this, compiling would take longer than evaluating.
_WORTH_COMPILING = 256
_PLAIN = _msc.Dialect()


def run_loop(trips: int, loop: Callable[..., Any], *operands: Any) -> Any:
    """`loop(*operands)`, which host code compiles if it is long."""
    if _msc.staging() or trips < _WORTH_COMPILING:
        return loop(*operands)
    return _msc.Compiled(loop, _PLAIN)(*operands)
