"""A test run. Each file is imported and run in turn, from the state that a new process would have."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from pytest._collect import collect, conftest_files, find_files, import_file
from pytest._execute import Result, attempt, execute
from pytest._fixtures import SCOPES, Scope, Test
from pytest._junit import write_junit
from pytest._keywords import KeywordExpression
from pytest._outcomes import Exit, UsageError

_SUCCESS, _FAILURE, _USAGE = 0, 1, 2
_LETTERS = {"passed": ".", "failed": "F", "skipped": "s"}


class _Stop(Exception):
    """The first failure, under -x."""


@contextmanager
def _isolated() -> Iterator[None]:
    """Undoes what a file did to the process. The user's modules that it imported are forgotten too."""
    path, folder, environment, modules = list(sys.path), os.getcwd(), dict(os.environ), set(sys.modules)
    try:
        yield
    finally:
        os.chdir(folder)
        for name in set(sys.modules) - modules:
            if os.path.isfile(getattr(sys.modules[name], "__file__", None) or ""):
                del sys.modules[name]
        sys.path[:] = path
        if dict(os.environ) != environment:
            os.environ.clear()
            os.environ.update(environment)
        for module in list(sys.modules.values()):  # A library module that has settings may define this.
            if reset := getattr(module, "_reset_between_tests", None):
                reset()


def _is_named(test: Test, selector: str) -> bool:
    name = test.nodeid.partition("::")[2]
    return selector in ("", name) or name.startswith((selector + "::", selector + "["))


class _Session:
    def __init__(self, keyword: str | None, verbose: bool, exit_first: bool) -> None:
        self.results: list[Result] = []
        self._keyword = KeywordExpression(keyword or "")
        self._verbose = verbose
        self._exit_first = exit_first
        self._scopes = {name: Scope() for name in SCOPES}
        self._conftests: dict[str, Any] = {}
        self._streams = sys.stdout, sys.stderr

    def run(self, files: dict[str, list[str]]) -> None:
        try:
            for path, selectors in files.items():
                self._run_file(path, selectors)
        except _Stop:
            pass
        except Exit as reason:
            self.results.append(Result("pytest.exit", "failed", str(reason)))
        finally:
            self._close("session", "package", "session")

    def _run_file(self, path: str, selectors: list[str]) -> None:
        first = len(self.results)
        conftests: list[Any] = []
        tests: list[Test] = []
        try:
            if self._succeeds(path, lambda: conftests.extend(map(self._conftest, conftest_files(path)))):
                with _isolated():
                    if self._succeeds(path, lambda: tests.extend(collect(path, conftests))):
                        self._run_tests(path, self._select(path, tests, selectors))
        finally:
            if not self._verbose and len(self.results) > first:
                print(path, "".join(_LETTERS[result.outcome] for result in self.results[first:]), flush=True)

    def _conftest(self, path: str) -> Any:
        if path not in self._conftests:
            self._conftests[path] = import_file(path)
        return self._conftests[path]

    def _select(self, path: str, tests: list[Test], selectors: list[str]) -> list[Test]:
        for selector in selectors:
            if selector and not any(_is_named(test, selector) for test in tests):
                raise UsageError(f"{path}::{selector}: no such test")
        return [
            test
            for test in tests
            if any(_is_named(test, selector) for selector in selectors)
            and self._keyword.matches(
                [os.path.basename(path), *test.nodeid.split("::")[1:], *[mark.name for mark in test.marks]]
            )
        ]

    def _run_tests(self, path: str, tests: list[Test]) -> None:
        try:
            for index, test in enumerate(tests):
                if index and test.cls is not tests[index - 1].cls:
                    self._close(path, "class")
                self._succeeds(test.nodeid, partial(execute, test, self._scopes), is_test=True)
        finally:
            self._close(path, "class", "module")

    def _close(self, owner: str, *scopes: str) -> None:
        for scope in scopes:
            result = attempt(f"{owner}::teardown", self._scopes[scope].close)
            if result.outcome == "failed":
                self._record(result)

    def _succeeds(self, nodeid: str, action: Any, is_test: bool = False) -> bool:
        """Work that belongs to no test is reported only when it goes wrong."""
        result = attempt(nodeid, action)
        if is_test or result.outcome != "passed":
            self._record(result)
        if self._exit_first and result.outcome == "failed":
            raise _Stop
        return result.outcome == "passed"

    def _record(self, result: Result) -> None:
        sys.stdout, sys.stderr = self._streams
        self.results.append(result)
        if self._verbose:
            print(result.nodeid, result.outcome.upper(), flush=True)


def _report(results: list[Result], verbose: bool) -> None:
    failed = [result for result in results if result.outcome == "failed"]
    skipped = [result for result in results if result.outcome == "skipped"]
    for result in failed:
        print(f"\n{f' {result.nodeid} ':_^79}\n{result.details}")
    for result in skipped if verbose else ():
        print(f"skipped {result.nodeid}: {result.summary}")
    for result in failed:
        print(f"FAILED {result.nodeid} - {result.summary}")
    passed = len(results) - len(failed) - len(skipped)
    print(f"{passed} passed, {len(failed)} failed" + (f", {len(skipped)} skipped" if skipped else ""))


def run(paths: list[str], keyword: str | None, verbose: bool, exit_first: bool, junit_xml: str | None) -> int:
    """Runs the tests under `paths`, prints the report and returns the exit status."""
    try:
        session = _Session(keyword, verbose, exit_first)
        session.run(find_files(paths or ["."]))
    except UsageError as error:
        print(f"msc test: error: {error}", file=sys.stderr)
        return _USAGE
    _report(session.results, verbose)
    if junit_xml:
        os.makedirs(os.path.dirname(junit_xml) or ".", exist_ok=True)
        write_junit(junit_xml, session.results)
    if not session.results:
        print("msc test: error: no tests were selected", file=sys.stderr)
        return _USAGE
    return _FAILURE if any(result.outcome == "failed" for result in session.results) else _SUCCESS


def main(args: list[str] | None = None) -> int:
    parser = ArgumentParser(prog="pytest")
    parser.add_argument("paths", nargs="*")
    parser.add_argument("-k")
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("-x", "--exitfirst", action="store_true")
    parser.add_argument("-s", "-q", action="store_true", help="how msc always reports")
    parser.add_argument("--junit-xml", "--junitxml")
    options = parser.parse_args(args)
    return run(options.paths, options.k, options.verbose, options.exitfirst, options.junit_xml)
