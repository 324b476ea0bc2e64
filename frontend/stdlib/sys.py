"""The constants of `sys`. The rest is native."""

from collections import namedtuple
from types import SimpleNamespace
from typing import Any

version = "3.11.0 (msc)"
hexversion = 0x030B00F0
platform = "linux"
byteorder = "little"
maxunicode = 0x10FFFF
executable = ""


def getdefaultencoding() -> str:
    return "utf-8"


getfilesystemencoding = getdefaultencoding


def __getattr__(name: str) -> Any:
    if name == "version_info":
        return namedtuple(name, "major minor micro releaselevel serial")(3, 11, 0, "final", 0)
    if name == "implementation":
        return SimpleNamespace(name="msc")
    if name == "float_info":
        fields = "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds"
        return namedtuple(name, fields)(
            1.7976931348623157e308, 1024, 308, 2.0**-1022, -1021, -307, 15, 53, 2.0**-52, 2, 1
        )
    raise AttributeError(f"module 'sys' has no attribute '{name}'")
