"""Calendar time, over the native clocks."""

# ruff: noqa: F821 - this runs on top of the native module, whose names it uses.

from collections import namedtuple


class struct_time(namedtuple("struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")):
    tm_gmtoff = None

    def __new__(cls, fields: tuple[int, ...]) -> "struct_time":
        return super().__new__(cls, *fields)


def _calendar(seconds: float | None, is_local: bool) -> struct_time:
    whole = int(time() if seconds is None else seconds // 1)
    fields, utc = struct_time(_calendar_fields(whole, is_local)), _calendar_fields(whole, False)
    days = (fields[:3] > utc[:3]) - (fields[:3] < utc[:3])
    fields.tm_gmtoff = ((days * 24 + fields[3] - utc[3]) * 60 + fields[4] - utc[4]) * 60 + fields[5] - utc[5]
    fields._is_local = is_local
    return fields


def localtime(seconds: float | None = None) -> struct_time:
    return _calendar(seconds, True)


def gmtime(seconds: float | None = None) -> struct_time:
    return _calendar(seconds, False)


def strftime(format: str, fields: tuple[int, ...] | None = None) -> str:
    fields = fields or localtime()
    offset = getattr(fields, "tm_gmtoff", None) or 0
    zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 3600:02}{abs(offset) // 60 % 60:02}"
    name = "%Z" if getattr(fields, "_is_local", True) else "GMT"
    return _format("%%".join([part.replace("%z", zone).replace("%Z", name) for part in format.split("%%")]), fields)


def asctime(fields: tuple[int, ...] | None = None) -> str:
    return strftime("%a %b %e %H:%M:%S %Y", fields)


def ctime(seconds: float | None = None) -> str:
    return asctime(localtime(seconds))
