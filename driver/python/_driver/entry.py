"""The function that a command calls, with its arguments, and what it is differentiated by."""

import os
from collections.abc import Callable
from inspect import signature
from typing import Any

import _msc
from _driver.arguments import split_name
from _driver.request import Request, UsageError, count

Function = Callable[..., Any]


def is_required(parameter: Any) -> bool:
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_variadic


def parameters_of(function: Any) -> list[Any]:
    """Empty where they cannot be told."""
    try:
        return list(signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


class Entry:
    """A call. What plain functions and MindSpore's programs do differently is left to a subclass for each."""

    dialect: _msc.Dialect | None
    is_plain = False

    def __init__(self, name: str, callee: Any, parameters: list[Any]) -> None:
        self.name = name
        self.callee = callee
        self.parameters = parameters
        self.defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
        self.arguments: list[Any] = []
        self.keywords: list[str] = []  # The names by which the last of the arguments are passed.
        self.constants: dict[str, Any] = {}  # Further keyword arguments, which no option can name.
        self.positions: list[int] = []  # Of the arguments that it is differentiated by.
        self.weights: list[Any] = []  # The Parameters that it is differentiated by.

    def __call__(self, *arguments: Any) -> Any:
        positional = len(arguments) - len(self.keywords)
        named = dict(zip(self.keywords, arguments[positional:]))
        return self.callee(*arguments[:positional], **named, **self.constants)

    def repeat_last_call(self) -> bool:
        """Takes the arguments with which the script last called it, if it did."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """The value of an --arg."""
        raise NotImplementedError

    def as_array(self, leaf: Any) -> Any:
        """A number or an array as an array of the program's own family."""
        raise NotImplementedError

    def is_operand(self, leaf: Any) -> bool:
        """Whether it is an array that compiled code takes or gives."""
        raise NotImplementedError

    def as_variable(self, position: int) -> Any:
        """The argument in a form that has a derivative. Raises UsageError if it has none."""
        raise NotImplementedError

    def named_weights(self, script: Any) -> dict[str, Any]:
        raise NotImplementedError

    def grad(self, function: Function) -> Function:
        """Where `function` gives `(output, aux)`, this gives `(the gradient of the output's sum, aux)`."""
        raise NotImplementedError

    def jacobian(self, function: Function, order: int) -> Function:
        """The Jacobian of `function`, which is a derivative of the order below."""
        raise NotImplementedError

    def as_reported(self, value: Any) -> Any:
        """A result in the tuples, lists, dicts and arrays that `_driver.report` knows."""
        raise NotImplementedError

    def on_arrays(self, takes_ints: bool) -> "Entry":
        """The same call, with arrays for the numbers that are to be arguments of compiled code."""
        raise NotImplementedError

    def copied(self, arguments: list[Any]) -> list[Any]:
        """Arguments whose originals a call cannot write."""
        raise NotImplementedError

    def arrays_written(self) -> list[Any]:
        """Those that a call writes, for its caller or for the next call."""
        raise NotImplementedError

    def compiled(self, function: Function) -> Function:
        return _msc.Compiled(function, self.dialect)

    def slope(self, function: Function) -> Function:
        return lambda *arguments: self.grad(lambda *given: (function(*given), ()))(*arguments)[0]

    def names(self) -> list[str]:
        """That of each argument, or an empty one."""
        positional = len(self.arguments) - len(self.keywords)
        return (self._positional_names() + [""] * positional)[:positional] + self.keywords

    def name_of(self, position: int) -> str:
        return self.names()[position] or f"argument {position}"

    def _positional_names(self) -> list[str]:
        return [each.name for each in self.parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]

    def _takes(self, kind: str) -> bool:
        return not self.parameters or any(each.kind.name == kind for each in self.parameters)

    def _add_keyword(self, name: str, value: Any) -> None:
        if name in self.names():
            raise UsageError(f"--arg gives '{name}' twice")
        named = [each.name for each in self.parameters if each.kind.name in ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")]
        if name not in named and not self._takes("VAR_KEYWORD"):
            raise UsageError(f"--arg: {self.name} has no parameter '{name}'; it has {', '.join(named)}")
        self.keywords.append(name)
        self.arguments.append(value)

    def read_arguments(self, texts: list[str]) -> None:
        pairs = [(None, text) if os.path.isfile(text) else split_name(text) for text in texts]
        self.arguments = [self.read(text) for name, text in pairs if name is None]
        positional, given = self._positional_names(), len(self.arguments)
        call = f"{self.name}({', '.join(positional)})"
        if given > len(positional) and not self._takes("VAR_POSITIONAL"):
            raise UsageError(f"{call} takes {count(len(positional), 'argument')}, and --arg gave {given}")
        for name, text in pairs:
            if name is not None:
                is_word = isinstance(self.defaults.get(name), str) and text.isidentifier()  # The shell took its quotes.
                self._add_keyword(name, text if is_word else self.read(text))
        required = [each.name for each in self.parameters if is_required(each)]
        missing = [name for name in required if name not in self.names()]
        if missing and (self.keywords or missing[-1] not in positional):
            raise UsageError(f"{call} needs --arg {missing[-1]}=VALUE")
        if missing:
            raise UsageError(f"{call} takes {count(len(required), 'argument')}, and --arg gave {given}")

    def choose_variables(self, request: Request) -> None:
        """Reads --wrt, which names arguments, by position or by name, and Parameters."""
        weights = self.named_weights(request.script) if request.wrt else {}
        positional = self._positional_names()
        for word in request.wrt or ["0"]:
            name = positional[int(word)] if word.isdecimal() and int(word) < len(positional) else word
            if name in self.defaults and name not in [*self.names(), *self.constants, *weights]:
                self._add_keyword(name, self.defaults[name])
            if name and name in self.names():
                self._add_position(self.names().index(name))
            elif word.isdecimal():
                self._add_position(int(word))
            elif word not in weights:
                choices = ", ".join(dict.fromkeys([*filter(None, self.names()), *self.defaults, *weights]))
                raise UsageError(f"--wrt: {self.name} has no argument or Parameter '{word}'; it has {choices}")
            elif not any(weights[word] is other for other in self.weights):
                self.weights.append(weights[word])
        if self.weights and (request.jacobian or request.hessian):
            raise UsageError("--jacobian and --hessian differentiate by arguments, not by Parameters")

    def _add_position(self, position: int) -> None:
        if position >= len(self.arguments):
            given = count(len(self.arguments), "positional argument")
            raise UsageError(f"cannot differentiate by argument {position}: {self.name} is called with {given}")
        if position not in self.positions:
            self.arguments[position] = self.as_variable(position)
            self.positions.append(position)

    def refusal(self, position: int) -> UsageError:
        kind = type(self.arguments[position]).__name__
        return UsageError(f"cannot differentiate by '{self.name_of(position)}', of type {kind}: see --wrt and --arg")
