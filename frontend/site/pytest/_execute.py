"""Runs one test, with its set-up and teardown, and says how it ended."""

import importlib
import warnings
from collections.abc import Callable
from time import perf_counter
from typing import Any

from _host import describe_exception
from pytest._fixtures import FixtureRequest, Scope, Test, required_names
from pytest._marks import Mark
from pytest._outcomes import Exit, Failed, Skipped, XFailed


class Result:
    def __init__(self, nodeid: str, outcome: str, summary: str = "", details: str = "") -> None:
        self.nodeid = nodeid
        self.outcome = outcome  # "passed", "failed" or "skipped"
        self.summary = summary
        self.details = details
        self.seconds = 0.0


def attempt(nodeid: str, action: Callable[[], object]) -> Result:
    start = perf_counter()
    try:
        action()
        result = Result(nodeid, "passed")
    except (KeyboardInterrupt, Exit):
        raise
    except BaseException as error:
        if isinstance(error, Skipped) or type(error).__name__ == "SkipTest":
            result = Result(nodeid, "skipped", f"expected failure: {error}" if type(error) is XFailed else str(error))
        else:
            summary = f"{type(error).__name__}: {error}".removesuffix(": ").partition("\n")[0]
            result = Result(nodeid, "failed", summary, describe_exception(error))
    result.seconds = perf_counter() - start
    return result


def _applies(mark: Mark) -> bool:
    conditions = [mark.kwargs["condition"]] if "condition" in mark.kwargs else mark.args
    if any(isinstance(condition, str) for condition in conditions):
        raise NotImplementedError(f"a string as the condition of pytest.mark.{mark.name} is not supported")
    return not conditions or any(conditions)


def _call_hook(owner: Any, names: tuple[str, ...], subject: object) -> None:
    for name in names:
        if callable(hook := getattr(owner, name, None)):
            hook(*[subject][: len(required_names(hook))])
            return


def _enter(scope: Scope, owner: Any, subject: object, setup: tuple[str, ...], teardown: tuple[str, ...]) -> None:
    """Calls an xunit-style hook once for the scope, and its counterpart when the scope closes."""
    if setup not in scope.values:
        _call_hook(owner, setup, subject)
        scope.values[setup] = True
        scope.finalizers.append(lambda: _call_hook(owner, teardown, subject))


def _set_up(test: Test, scopes: dict[str, Scope]) -> Any:
    """Returns the function to call."""
    module, cls = test.module, test.cls
    _enter(scopes["module"], module, module, ("setup_module", "setUpModule"), ("teardown_module", "tearDownModule"))
    if cls is None:
        _enter(scopes["function"], module, test.function, ("setup_function",), ("teardown_function",))
        return test.function
    _enter(scopes["class"], cls, cls, ("setup_class", "setUpClass"), ("teardown_class", "tearDownClass"))
    test.instance = cls()
    method = getattr(test.instance, test.originalname)
    _enter(scopes["function"], test.instance, method, ("setup_method", "setUp"), ("teardown_method", "tearDown"))
    return method


def _call(test: Test, scopes: dict[str, Scope]) -> None:
    try:
        function = _set_up(test, scopes)
        request = FixtureRequest(test, scopes)
        for name in test.wanted_fixtures():
            request.getfixturevalue(name)
        returned = function(**{name: request.getfixturevalue(name) for name in required_names(function)})
        if hasattr(returned, "__next__"):
            raise Failed("a test cannot yield: its body would never run")
    finally:
        scopes["function"].close()


def _call_expecting_failure(test: Test, scopes: dict[str, Scope], mark: Mark) -> None:
    reason = mark.kwargs.get("reason", "")
    if not mark.kwargs.get("run", True):
        raise XFailed(reason)
    expected = mark.kwargs.get("raises") or (Exception, Failed)
    try:
        _call(test, scopes)
    except expected:
        raise XFailed(reason) from None
    if mark.kwargs.get("strict"):
        raise Failed(f"[XPASS(strict)] {reason}")


def _filter_warnings(spec: str) -> None:
    """`action:message:category:module:line`, of which the later parts may be left out."""
    action, message, category, module, line = [part.strip() for part in [*spec.split(":"), "", "", "", ""][:5]]
    home, _, name = (category or "Warning").rpartition(".")
    cls = getattr(importlib.import_module(home or "builtins"), name)
    warnings.filterwarnings(action or "default", message, cls, module, int(line or 0))  # type: ignore[arg-type]


def execute(test: Test, scopes: dict[str, Scope]) -> None:
    for mark in test.marks:
        if mark.name == "skip":
            raise Skipped(mark.args[0] if mark.args else mark.kwargs.get("reason", "unconditional skip"))
        if mark.name == "skipif" and _applies(mark):
            raise Skipped(mark.kwargs.get("reason", ""))
    with warnings.catch_warnings():
        for spec in [spec for mark in reversed(test.iter_markers("filterwarnings")) for spec in mark.args]:
            _filter_warnings(spec)
        for mark in test.iter_markers("xfail"):
            if _applies(mark):
                return _call_expecting_failure(test, scopes, mark)
        return _call(test, scopes)
