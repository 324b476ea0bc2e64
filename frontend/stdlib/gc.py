"""The collector of reference cycles."""

from _host import collect_cycles, collects_automatically
from _unused import hints


def collect(generation: int = 2) -> int:
    hints(generation)
    return collect_cycles()


def enable() -> None:
    collects_automatically(True)


def disable() -> None:
    collects_automatically(False)


def isenabled() -> bool:
    return collects_automatically()
