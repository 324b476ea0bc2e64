"""Waiting for the device. Every call has finished when it returns, so these have nothing to do."""


def synchronize() -> None:
    pass


def launch_blocking() -> None:
    pass


def empty_cache() -> None:
    pass
