"""What the command line asks of a program."""

from typing import Any


class UsageError(Exception):
    """The command line does not fit the program. msc prints the message and exits with status 2."""


class Request:
    def __init__(
        self,
        file: str,
        script: Any,
        entry: str | None,
        arguments: list[str],
        order: int | None,
        jacobian: bool,
        hessian: bool,
        wrt: list[str],
    ) -> None:
        self.file = file
        self.script = script  # The module, which has run.
        self.entry = entry
        self.arguments = arguments
        self.order = order or 0
        self.jacobian = jacobian
        self.hessian = hessian
        self.wrt = wrt
        self.differentiates = bool(order) or jacobian or hessian


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
