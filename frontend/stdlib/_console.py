"""The built-ins that talk to a terminal."""

import sys
from typing import NoReturn


def input(prompt: object = "") -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


quit = exit
