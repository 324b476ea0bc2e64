"""Results as JUnit XML, in the form that pytest writes."""

from _host import replace_file
from pytest._execute import Result

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\t": "&#9;"}


def _escaped(text: str) -> str:
    # XML 1.0 cannot hold control characters, even as references.
    return "".join(_ENTITIES.get(c) or (c if c >= " " else f"#x{ord(c):02X}") for c in text)


def _case(result: Result) -> str:
    address, bracket, parameters = result.nodeid.partition("[")
    path, *names = address.split("::")
    *owners, name = [path.removesuffix(".py").replace("/", ".").lstrip("."), *names]
    body = ""
    if result.outcome == "failed":
        body = f'<failure message="{_escaped(result.summary)}">{_escaped(result.details)}</failure>'
    elif result.outcome == "skipped":
        body = f'<skipped type="pytest.skip" message="{_escaped(result.summary)}" />'
    attributes = f'classname="{_escaped(".".join(owners))}" name="{_escaped(name + bracket + parameters)}"'
    return f'<testcase {attributes} time="{result.seconds:.3f}">{body}</testcase>\n'


def write_junit(path: str, results: list[Result]) -> None:
    outcomes = [result.outcome for result in results]
    counts = f'failures="{outcomes.count("failed")}" skipped="{outcomes.count("skipped")}" tests="{len(results)}"'
    seconds = sum(result.seconds for result in results)
    text = (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<testsuites><testsuite name="pytest" errors="0" {counts} time="{seconds:.3f}">\n'
        f"{''.join(map(_case, results))}</testsuite></testsuites>\n"
    )
    replace_file(path, [text.encode()])
