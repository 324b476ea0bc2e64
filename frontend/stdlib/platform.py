"""What the program runs on."""

from _posix import uname as _uname


def system() -> str:
    return _uname()[0]


def node() -> str:
    return _uname()[1]


def release() -> str:
    return _uname()[2]


def machine() -> str:
    return _uname()[4]


processor = machine


def platform() -> str:
    return f"{system()}-{release()}-{machine()}"


def python_version() -> str:
    return "3.11.0"


def python_implementation() -> str:
    return "msc"
