"""Regular expressions, on PCRE2."""

import sys
from collections.abc import Iterator
from typing import Any

import _regex

NOFLAG = 0
I = IGNORECASE = 2  # noqa: E741
M = MULTILINE = 8
S = DOTALL = 16
U = UNICODE = 32
X = VERBOSE = 64
A = ASCII = 256

_CACHE_SIZE = 512
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "b": "\b", "\\": "\\"}
_FLAGS = {"i": I, "m": M, "s": S, "x": X, "u": U, "a": A}
_FLAG_NAMES = {I: "re.IGNORECASE", M: "re.MULTILINE", S: "re.DOTALL", X: "re.VERBOSE", A: "re.ASCII"}
_REFERENCE = r"(?s)\\(?:(0[0-7]{0,2}|[0-7]{3})|g<(\w+)>|([1-9]\d?)|(.?))"
_cache: dict[tuple[Any, int], "Pattern"] = {}


class error(Exception):
    pass


def _as_text(source: Any) -> str:
    return source if isinstance(source, str) else source.decode("latin-1")


def _like(text: str, model: Any) -> Any:
    return text if isinstance(model, str) else text.encode("latin-1")


def _translate(pattern: str, flags: int) -> str:
    """Rewrites the few things that PCRE2 reads differently."""
    parts, i, in_class = [], 0, False
    while i < len(pattern):
        part = pattern[i : i + 2] if pattern[i] == "\\" else pattern[i]
        i += len(part)
        if part == "\\U":
            part, i = escape(chr(int(pattern[i : i + 8], 16))), i + 8
        elif part in ("\\Z", "\\v"):
            part = "\\z" if part == "\\Z" else "\\x0b"
        elif part in ("\\s", "\\S") and flags & U and not (in_class and part == "\\S"):  # Python has four more spaces.
            spaces = "\\s\\x1c-\\x1f"
            part = spaces if in_class else f"[{'^' * (part != part.lower())}{spaces}]"
        elif in_class:
            in_class = part != "]" or parts[-1] == "[" or parts[-2:] == ["[", "^"]
            part = "\\[" if part == "[" else part
        elif part == "#" and flags & X:
            part, i = "", (pattern + "\n").index("\n", i)
        elif part == "\\B":
            part = "(?:(?!\\A\\z)\\B)"
        elif part == "[":
            in_class = True
        elif part == "{" and pattern.startswith(",", i) and pattern[i + 1 :].lstrip("0123456789").startswith("}"):
            part = "{0"
        parts.append(part)
    return "".join(parts)


class Match:
    def __init__(self, pattern: "Pattern", string: Any, edges: tuple[int, ...]) -> None:
        self.re, self.string, self._edges = pattern, string, edges

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def span(self, group: int | str = 0) -> tuple[int, ...]:
        index = self.re.groupindex.get(group, -1) if isinstance(group, str) else group
        if not 0 <= index <= self.re.groups:
            raise IndexError("no such group")
        return self._edges[2 * index : 2 * index + 2]

    def start(self, group: int | str = 0) -> int:
        return self.span(group)[0]

    def end(self, group: int | str = 0) -> int:
        return self.span(group)[1]

    def __getitem__(self, group: int | str, default: Any = None) -> Any:
        start, end = self.span(group)
        return default if start < 0 else self.string[start:end]

    def group(self, first: int | str = 0, *more: int | str) -> Any:
        return tuple([self[group] for group in (first, *more)]) if more else self[first]

    def groups(self, default: Any = None) -> tuple[Any, ...]:
        return tuple([self.__getitem__(index + 1, default) for index in range(self.re.groups)])

    def groupdict(self, default: Any = None) -> dict[str, Any]:
        return {name: self.__getitem__(name, default) for name in self.re.groupindex}

    @property
    def lastindex(self) -> int | None:
        matched = [index for index in range(1, self.re.groups + 1) if self.start(index) >= 0]
        return max(matched, key=lambda index: (self.end(index), self.start(index) == self.end(index)), default=None)

    @property
    def lastgroup(self) -> str | None:
        return {index: name for name, index in self.re.groupindex.items()}.get(self.lastindex)

    def expand(self, template: Any) -> Any:
        def replace(reference: Match) -> str:
            octal, group, letter = reference[1], reference[2] or reference[3], reference[4]
            if octal and int(octal, 8) < 256:
                return chr(int(octal, 8))
            if group and not (group.isdigit() and int(group) > self.re.groups):
                return _as_text(self[int(group) if group.isdigit() else group] or "")
            if not letter or (letter not in _ESCAPES and letter.isascii() and letter.isalpha()):
                raise error(f"{'invalid group reference' if group else 'bad escape'} {reference[0]}")
            return _ESCAPES.get(letter, reference[0])

        return _like(sub(_REFERENCE, replace, _as_text(template)), template)

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r}>"


class Pattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        if not isinstance(pattern, (str, bytes)):
            raise TypeError("first argument must be string or compiled pattern")
        source = _as_text(pattern)
        inline = source[2:].partition(")")[0] if source.startswith("(?") else ""
        if inline and not inline.strip("".join(_FLAGS)):
            source = source[len(inline) + 3 :]
            for letter in inline:
                flags |= _FLAGS[letter]
        self.pattern, self.flags = pattern, flags | (U if isinstance(pattern, str) and not flags & A else 0)
        letters = "".join([letter for letter, flag in _FLAGS.items() if self.flags & flag])
        try:
            self._program = _regex.compile(_like(_translate(source, self.flags), pattern), letters)
        except ValueError as fault:
            raise error(str(fault)) from None
        self.groups = self._program.group_count()
        self.groupindex = dict(sorted(self._program.group_names().items(), key=lambda item: item[1]))

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def _find(self, string: Any, pos: int, endpos: int, anchors: str) -> Match | None:
        edges = self._program.search(string, pos, endpos, anchors)
        return edges and Match(self, string, edges)

    def search(self, string: Any, pos: int = 0, endpos: int = sys.maxsize) -> Match | None:
        return self._find(string, pos, endpos, "")

    def match(self, string: Any, pos: int = 0, endpos: int = sys.maxsize) -> Match | None:
        return self._find(string, pos, endpos, "^")

    def fullmatch(self, string: Any, pos: int = 0, endpos: int = sys.maxsize) -> Match | None:
        return self._find(string, pos, endpos, "^$")

    def finditer(self, string: Any, pos: int = 0, endpos: int = sys.maxsize) -> Iterator[Match]:
        start = -1
        while found := self._find(string, pos, endpos, "+" if start == pos else ""):
            yield found
            start, pos = found.span()

    def findall(self, string: Any, pos: int = 0, endpos: int = sys.maxsize) -> list[Any]:
        matches = self.finditer(string, pos, endpos)
        if self.groups > 1:
            return [found.groups(string[:0]) for found in matches]
        return [found[self.groups] or string[:0] for found in matches]

    def _cut(self, string: Any, limit: int) -> tuple[list[Any], list[Match]]:
        """The text around the first `limit` matches, or around all if that is 0; and the matches."""
        gaps, matches, position = [], [], 0
        for found in self.finditer(string):
            if limit and len(matches) >= limit:
                break
            gaps.append(string[position : found.start()])
            matches.append(found)
            position = found.end()
        return [*gaps, string[position:]], matches

    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        gaps, matches = self._cut(string, maxsplit)
        return [part for gap, found in zip(gaps, matches) for part in (gap, *found.groups())] + gaps[-1:]

    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
        gaps, matches = self._cut(string, count)
        if callable(repl):
            insertions = [string[:0] if text is None else text for text in map(repl, matches)]
        else:
            insertions = [found.expand(repl) if "\\" in _as_text(repl) else repl for found in matches]
        return string[:0].join([gap + text for gap, text in zip(gaps, insertions)] + gaps[-1:]), len(matches)

    def sub(self, repl: Any, string: Any, count: int = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def __deepcopy__(self, _memo: Any) -> "Pattern":
        return self

    def __repr__(self) -> str:
        flags = "|".join([name for flag, name in _FLAG_NAMES.items() if self.flags & flag])
        return f"re.compile({self.pattern!r}{flags and ', '}{flags})"

    def __eq__(self, other: object) -> Any:
        return (self.pattern, self.flags) == (other.pattern, other.flags) if type(other) is Pattern else NotImplemented

    def __hash__(self) -> int:
        return hash((self.pattern, self.flags))


def compile(pattern: Any, flags: int = 0) -> Pattern:
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if (pattern, flags) not in _cache:
        if len(_cache) >= _CACHE_SIZE:
            _cache.clear()
        _cache[pattern, flags] = Pattern(pattern, flags)
    return _cache[pattern, flags]


def search(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).search(string)


def match(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Any, string: Any, flags: int = 0) -> Match | None:
    return compile(pattern, flags).fullmatch(string)


def finditer(pattern: Any, string: Any, flags: int = 0) -> Iterator[Match]:
    return compile(pattern, flags).finditer(string)


def findall(pattern: Any, string: Any, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).findall(string)


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> tuple[Any, int]:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    special = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"
    return _like("".join(["\\" + c if c in special else c for c in _as_text(pattern)]), pattern)
