"""Deflate compression and checksums, for data that is in memory."""

from typing import Any

import _zlib
from _zlib import adler32 as adler32
from _zlib import crc32 as crc32
from _unused import hints

MAX_WBITS = 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9


class error(Exception):
    pass


def compress(data: Any, /, level: int = Z_DEFAULT_COMPRESSION, wbits: int = MAX_WBITS) -> bytes:
    try:
        return _zlib.deflate(data, level, wbits)
    except ValueError as cause:
        raise error(str(cause)) from None


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = 0) -> bytes:
    hints(bufsize)
    try:
        return _zlib.inflate(data, 0, wbits)[0]
    except (ValueError, EOFError) as cause:
        raise error(f"cannot decompress: {cause}") from None
