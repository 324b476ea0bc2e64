"""The collector of reference cycles."""

from _host import collect_cycles, collects_automatically


def collect(generation: int = 2) -> int:
    return collect_cycles()


def enable() -> None:
    collects_automatically(True)


def disable() -> None:
    collects_automatically(False)


def isenabled() -> bool:
    return collects_automatically()
