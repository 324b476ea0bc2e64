"""Fixtures: how they are declared, and how their values are made, shared within a scope and torn down."""

from collections.abc import Callable, Iterable
from inspect import isgeneratorfunction, signature
from typing import Any

from pytest._marks import Mark

SCOPES = ("function", "class", "module", "package", "session")


def required_names(function: Callable[..., Any]) -> list[str]:
    return [
        name
        for name, parameter in signature(function).parameters.items()
        if parameter.default is parameter.empty
        and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    ]


class Fixture:
    def __init__(
        self, function: Any, scope: str, params: Iterable[Any] | None, autouse: bool, ids: Any, name: str | None
    ) -> None:
        if scope not in SCOPES:
            raise ValueError(f"fixture {function.__name__!r} got an unexpected scope value {scope!r}")
        self.function = function
        self.scope = scope
        self.params = None if params is None else list(params)
        self.autouse = autouse
        self.ids = ids
        self.name = name or function.__name__
        self.is_method = False

    def __set_name__(self, owner: type, name: str) -> None:
        self.is_method = True

    def __call__(self, *_args: object, **_kwargs: object) -> None:
        raise TypeError(f"fixture {self.name!r} called directly: name it as a parameter of the test")

    def needs(self) -> list[str]:
        return required_names(self.function)[self.is_method :]


def fixture(
    function: Any = None,
    *,
    scope: str = "function",
    params: Iterable[Any] | None = None,
    autouse: bool = False,
    ids: Any = None,
    name: str | None = None,
) -> Any:
    def declare(function: Any) -> Fixture:
        return Fixture(function, scope, params, autouse, ids, name)

    return declare if function is None else declare(function)


class Test:
    """One call of a test function, with one choice of its parameters."""

    def __init__(self, path: str, module: Any, cls: type | None, name: str, fixtures: dict[str, list[Fixture]]) -> None:
        self.path = path
        self.module = module
        self.cls = cls
        self.originalname = self.name = name
        self.function = getattr(cls or module, name)
        self.fixtures = fixtures  # For each name, the nearest definition first.
        self.marks: list[Mark] = []
        self.arguments: dict[str, Any] = {}
        self.fixture_params: dict[str, Any] = {}
        self.instance: Any = None

    @property
    def nodeid(self) -> str:
        return "::".join([self.path, *([self.cls.__name__] if self.cls else []), self.name])

    def iter_markers(self, name: str | None = None) -> list[Mark]:
        return [mark for mark in self.marks if name in (None, mark.name)]

    def get_closest_marker(self, name: str) -> Mark | None:
        return next(iter(self.iter_markers(name)), None)

    def wanted_fixtures(self) -> list[str]:
        """Those that are set up whether or not the function names them."""
        automatic = [name for name, definitions in self.fixtures.items() if definitions[0].autouse]
        automatic.sort(key=lambda name: -SCOPES.index(self.fixtures[name][0].scope))
        return automatic + [name for mark in self.iter_markers("usefixtures") for name in mark.args]


class Scope:
    """The fixture values that live as long as a test, a class, a file or the session."""

    def __init__(self) -> None:
        self.values: dict[tuple[Any, ...], Any] = {}
        self.finalizers: list[Callable[[], object]] = []

    def close(self) -> None:
        """Runs every finalizer, and raises the last error."""
        self.values.clear()
        while self.finalizers:
            try:
                self.finalizers.pop()()
            except BaseException:
                self.close()
                raise


class FixtureRequest:
    param: Any

    def __init__(self, node: Test, scopes: dict[str, Scope], chain: tuple[Fixture, ...] = ()) -> None:
        self.node = node
        self.function = node.function
        self.cls = node.cls
        self.instance = node.instance
        self.module = node.module
        self.fixturename = chain[-1].name if chain else None
        self.scope = chain[-1].scope if chain else "function"
        self._scopes = scopes
        self._chain = chain  # The fixtures being set up, outermost first.
        if self.fixturename in node.fixture_params:
            self.param = node.fixture_params[self.fixturename]

    def addfinalizer(self, finalizer: Callable[[], object]) -> None:
        self._scopes[self.scope].finalizers.append(finalizer)

    def getfixturevalue(self, argname: str) -> Any:
        if argname in self.node.arguments:
            return self.node.arguments[argname]
        if argname == "request":
            return self
        definition = self._find(argname)
        request = FixtureRequest(self.node, self._scopes, (*self._chain, definition))
        arguments = {name: request.getfixturevalue(name) for name in definition.needs()}
        inputs = [id(value) for value in arguments.values() if value is not request]
        key = (definition, id(getattr(request, "param", None)), *inputs)
        values = self._scopes[definition.scope].values
        if key not in values:
            values[key] = request._set_up(definition, arguments)
        return values[key]

    def _find(self, name: str) -> Fixture:
        definitions = self.node.fixtures.get(name)
        if not definitions:
            raise LookupError(f"fixture {name!r} not found; there are: {', '.join(sorted(self.node.fixtures))}")
        # A fixture that asks for its own name gets the definition that it overrides.
        for definition in definitions:
            if definition not in self._chain:
                if SCOPES.index(definition.scope) < SCOPES.index(self.scope):
                    raise LookupError(f"a {self.scope} fixture cannot use the {definition.scope} fixture {name!r}")
                return definition
        raise LookupError(f"recursive dependency involving fixture {name!r} detected")

    def _set_up(self, definition: Fixture, arguments: dict[str, Any]) -> Any:
        result = definition.function(*[self.instance][: definition.is_method], **arguments)
        if not isgeneratorfunction(definition.function):
            return result
        value = next(result)
        self.addfinalizer(lambda: next(result, None))
        return value
