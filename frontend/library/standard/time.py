"""Calendar time, over the native clocks."""

# ruff: noqa: F821 - this runs on top of the native module, whose names it uses.

from collections import namedtuple


class struct_time(namedtuple("struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")):
    def __new__(cls, fields: tuple[int, ...]) -> "struct_time":
        return super().__new__(cls, *fields)


def localtime(seconds: float | None = None) -> struct_time:
    return struct_time(_calendar_fields(int(time() if seconds is None else seconds // 1), True))


def gmtime(seconds: float | None = None) -> struct_time:
    return struct_time(_calendar_fields(int(time() if seconds is None else seconds // 1), False))


def strftime(format: str, fields: tuple[int, ...] | None = None) -> str:
    return _format(format, fields or localtime())


def asctime(fields: tuple[int, ...] | None = None) -> str:
    return strftime("%a %b %e %H:%M:%S %Y", fields)


def ctime(seconds: float | None = None) -> str:
    return asctime(localtime(seconds))
