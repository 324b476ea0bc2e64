"""What to do about floating-point errors. msc gives infinities and NaNs silently, and cannot raise for them."""

from typing import Any


def geterr() -> dict[str, str]:
    return dict.fromkeys(("divide", "over", "under", "invalid"), "ignore")


def seterr(all: str | None = None, **kinds: str | None) -> dict[str, str]:
    if "raise" in (all, *kinds.values()):
        raise NotImplementedError("msc's NumPy cannot raise for floating-point errors")
    return geterr()


class errstate:
    def __init__(self, **kinds: Any) -> None:
        seterr(**kinds)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: Any) -> None:
        pass
