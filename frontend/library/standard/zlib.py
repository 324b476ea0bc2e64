"""Deflate compression and checksums, for data that is in memory."""

from typing import Any

import _files

MAX_WBITS = 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9


class error(Exception):
    pass


def compress(data: Any, /, level: int = Z_DEFAULT_COMPRESSION, wbits: int = MAX_WBITS) -> bytes:
    try:
        return _files.deflate(b"" + data, level, wbits)
    except ValueError as cause:
        raise error(str(cause)) from None


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = 0) -> bytes:
    try:
        return _files.inflate(b"" + data, wbits)[0]
    except (ValueError, EOFError) as cause:
        raise error(f"cannot decompress: {cause}") from None


def crc32(data: Any, value: int = 0, /) -> int:
    return _files.crc32(b"" + data, value)


def adler32(data: Any, value: int = 1, /) -> int:
    return _files.adler32(b"" + data, value)
