"""Waiting for the device. Every call has finished when it returns, so these have nothing to do."""


def synchronize() -> None:
    pass


launch_blocking = empty_cache = synchronize
