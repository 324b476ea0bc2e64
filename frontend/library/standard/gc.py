"""Objects are freed by counting references, and there is no collector of cycles to control."""


def collect(generation: int = 2) -> int:
    return 0


def enable() -> None:
    """Has no effect."""


def disable() -> None:
    """Has no effect."""


def isenabled() -> bool:
    return False
