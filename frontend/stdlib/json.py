"""JSON, with Python's additions: NaN, Infinity and ints of any size."""

import math
from collections.abc import Callable
from typing import Any

import _json
from _unused import hints


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def loads(s: Any, *, object_hook: Any = None, object_pairs_hook: Any = None, parse_float: Any = None) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode("utf-16" if s[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    if not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    if s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    finish = object_pairs_hook or (object_hook and (lambda pairs: object_hook(dict(pairs))))
    return _json.parse(s, finish, parse_float or float, JSONDecodeError)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)


class JSONEncoder:
    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        hints(check_circular)
        self.skipkeys, self.ensure_ascii, self.allow_nan, self.sort_keys = skipkeys, ensure_ascii, allow_nan, sort_keys
        self.indent = " " * indent if isinstance(indent, int) else indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            self.default = default

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return self._text(o, ())

    def _atom(self, value: Any) -> str | None:
        if isinstance(value, str):
            return _json.quote(value, self.ensure_ascii)
        if value is None or isinstance(value, bool):
            return {None: "null", True: "true", False: "false"}[value]
        if isinstance(value, int):
            return int.__repr__(value)
        if not isinstance(value, float):
            return None
        if not (self.allow_nan or math.isfinite(value)):
            raise ValueError("Out of range float values are not JSON compliant")
        return float.__repr__(float(value)).replace("nan", "NaN").replace("inf", "Infinity")

    def _members(self, mapping: dict[Any, Any], enclosing: tuple[int, ...]) -> list[str]:
        members = []
        for key in sorted(mapping) if self.sort_keys else mapping:
            if (name := self._atom(key)) is not None:
                name = name if isinstance(key, str) else f'"{name}"'
                members.append(name + self.key_separator + self._text(mapping[key], enclosing))
            elif not self.skipkeys:
                raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
        return members

    def _text(self, value: Any, enclosing: tuple[int, ...]) -> str:
        if (atom := self._atom(value)) is not None:
            return atom
        if not isinstance(value, (dict, list, tuple)):
            return self._text(self.default(value), enclosing)
        if id(value) in enclosing:
            raise ValueError("Circular reference detected")
        inner = (*enclosing, id(value))
        if isinstance(value, dict):
            brackets, items = "{}", self._members(value, inner)
        else:
            brackets, items = "[]", [self._text(item, inner) for item in value]
        if self.indent is None or not items:
            return brackets[0] + self.item_separator.join(items) + brackets[1]
        margin = "\n" + self.indent * len(enclosing)
        start = margin + self.indent
        return brackets[0] + start + (self.item_separator + start).join(items) + margin + brackets[1]


def dumps(obj: Any, *, cls: type[JSONEncoder] | None = None, **options: Any) -> str:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: Any, **options: Any) -> None:
    fp.write(dumps(obj, **options))
