"""Makes a failing program smaller, and then a script that stands alone."""

import ast
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

IMPORT = "from support import *"

Edit = tuple[ast.AST, str, Any]  # A node, one of its fields, and a simpler value for that.


def _simpler_statements(node: ast.AST) -> Iterator[list[ast.AST]]:
    if not isinstance(node, (ast.Pass, ast.ImportFrom)):
        yield []
    if isinstance(node, (ast.If, ast.For, ast.While, ast.With, ast.Try)):
        yield from filter(None, (getattr(node, part, None) for part in ("body", "orelse", "finalbody")))


def _simpler_expressions(node: ast.AST) -> list[ast.expr]:
    """Only such as keep a tensor's meaning: a slice that is kept is a view in eager code, and a copy in a graph."""
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.BoolOp):
        return node.values
    if isinstance(node, ast.BinOp):
        return [side for side in (node.left, node.right) if not isinstance(side, (ast.Subscript, ast.Constant))]
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("ops.sin", "ops.cos", "ops.tanh"):
        return [each for each in node.args if not isinstance(each, ast.Subscript)]
    return []


def _edits(tree: ast.AST) -> list[Edit]:
    """Those of statements come first, and outer ones before inner ones."""
    large: list[Edit] = []
    small: list[Edit] = []
    for node in ast.walk(tree):
        for name, value in ast.iter_fields(node):
            if not isinstance(value, list):
                small += [(node, name, simpler) for simpler in _simpler_expressions(value)]
                continue
            for i, item in reversed(list(enumerate(value))):
                if isinstance(item, (ast.stmt, ast.ExceptHandler)):
                    filler = [ast.Pass()] if name == "body" else []
                    large += [(node, name, value[:i] + s + value[i + 1 :] or filler) for s in _simpler_statements(item)]
                elif name in ("elts", "names") and not isinstance(node, (ast.Import, ast.ImportFrom)):
                    large.append((node, name, value[:i] + value[i + 1 :]))
                small += [(node, name, [*value[:i], s, *value[i + 1 :]]) for s in _simpler_expressions(item)]
    return large + small


def shrunk(source: str, still_fails: Callable[[str], bool]) -> str:
    tree = ast.parse(source)
    edits, failures_in_a_row, position = _edits(tree), 0, 0
    while failures_in_a_row < len(edits):
        position %= len(edits)
        node, name, simpler = edits[position]
        before = getattr(node, name)
        setattr(node, name, simpler)
        if still_fails(ast.unparse(tree)):
            edits, failures_in_a_row = _edits(tree), 0
        else:
            setattr(node, name, before)
            failures_in_a_row += 1
            position += 1
    return ast.unparse(tree) + "\n"


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return {alias.asname or alias.name for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return set(itertools.chain.from_iterable(map(_names, statement.targets)))
    return {getattr(statement, "name", "")}


def standalone(source: str, face: Path) -> str:
    """The program, after the definitions that it needs from the support module and the face."""
    needed, kept = _names(ast.parse(source)), []
    text = (face / "face.py").read_text() + Path(__file__).with_name("support.py").read_text()
    for statement in reversed(ast.parse(text).body):
        if _defined(statement) & needed and getattr(statement, "module", "") != "face":
            kept.insert(0, statement)
            needed |= _names(statement)
    return source.replace(IMPORT, ast.unparse(ast.Module(kept, [])) + "\n\n# The program.")
