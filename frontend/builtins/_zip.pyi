"""The native module for zip archives in memory. Damaged data is a ValueError."""

from collections.abc import Iterable, Sequence

from _typeshed import ReadableBuffer

def members(archive: bytes) -> list[tuple[str, int]]:
    """The name and the position of each."""

def read(archive: bytes, position: int) -> bytes: ...
def archive(members: Iterable[tuple[str, Sequence[ReadableBuffer], bool]]) -> bytes:
    """Each member is a name, the pieces of its contents, and whether to compress it."""
