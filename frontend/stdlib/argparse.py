"""Command lines: options, positional arguments, groups and subcommands."""

import os
import re
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, NoReturn

from _unused import hints

SUPPRESS, OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, REMAINDER, PARSER = "==SUPPRESS==", "?", "*", "+", "...", "A..."
_HELP_COLUMN = 24
_COUNTS = {None: (1, 1), "?": (0, 1), "*": (0, sys.maxsize), "+": (1, sys.maxsize)}


class ArgumentTypeError(Exception):
    pass


class ArgumentError(Exception):
    def __init__(self, argument: Any, message: str) -> None:
        super().__init__(f"argument {argument._label()}: {message}" if argument else message)


class Namespace(SimpleNamespace):
    def __contains__(self, name: str) -> bool:
        return name in vars(self)


class HelpFormatter:
    shows_defaults = False


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    shows_defaults = True


RawTextHelpFormatter = RawDescriptionHelpFormatter = HelpFormatter  # Help is never refilled.


class FileType:
    def __init__(self, mode: str = "r", bufsize: int = -1, encoding: str | None = None) -> None:
        self._mode, self._bufsize, self._encoding = mode, bufsize, encoding

    def __call__(self, path: str) -> Any:
        if path == "-":
            return sys.stdin if "r" in self._mode else sys.stdout
        try:
            return open(path, self._mode, self._bufsize, self._encoding)
        except OSError as error:
            raise ArgumentTypeError(f"can't open {path!r}: {error}") from None


class Action:
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
    ) -> None:
        self.option_strings, self.dest = option_strings, dest
        self.nargs, self.const, self.default = nargs, const, default
        self.type, self.choices, self.required, self.help, self.metavar = type, choices, required, help, metavar

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        hints(parser, option_string)
        setattr(namespace, self.dest, self.const if self.nargs == 0 else values)

    def _counts(self) -> tuple[int, int]:
        """The least and the most words that it takes."""
        if self.nargs in (REMAINDER, PARSER):
            return int(self.nargs == PARSER), sys.maxsize
        return _COUNTS.get(self.nargs, (self.nargs, self.nargs))

    def _label(self) -> str:
        return "/".join(self.option_strings) or self.metavar or self.dest

    def _placeholder(self) -> str:
        if self.metavar:
            return self.metavar if isinstance(self.metavar, str) else " ".join(self.metavar)
        if self.choices is not None:
            return "{" + ",".join(map(str, self.choices)) + "}"
        return self.dest.upper() if self.option_strings else self.dest

    def _operands(self) -> str:
        if isinstance(self.nargs, int):
            return " ".join([self._placeholder()] * (1 if isinstance(self.metavar, tuple) else self.nargs))
        forms = {None: "{0}", "?": "[{0}]", "*": "[{0} ...]", "+": "{0} [{0} ...]", REMAINDER: "...", PARSER: "{0} ..."}
        return forms[self.nargs].format(self._placeholder())

    def _convert(self, word: str) -> Any:
        try:
            return self.type(word) if self.type else word
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from None
        except (TypeError, ValueError):
            raise ArgumentError(self, f"invalid {getattr(self.type, '__name__', self.type)} value: {word!r}") from None

    def _value_of(self, words: list[str]) -> Any:
        values = [self._convert(word) for word in words]
        for value in values[:1] if self.nargs == PARSER else values:
            if self.choices is not None and value not in self.choices:
                raise ArgumentError(
                    self, f"invalid choice: {value!r} (choose from {', '.join(map(repr, self.choices))})"
                )
        if self.nargs in (None, "?"):
            return values[0] if values else self._convert(self.const) if isinstance(self.const, str) else self.const
        return values


class _Append(Action):
    def __call__(self, _parser: Any, namespace: Any, values: Any, _option_string: Any) -> None:
        setattr(
            namespace, self.dest, [*(getattr(namespace, self.dest) or ()), self.const if self.nargs == 0 else values]
        )


class _Extend(Action):
    def __call__(self, _parser: Any, namespace: Any, values: Any, _option_string: Any) -> None:
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *values])


class _Count(Action):
    def __call__(self, _parser: Any, namespace: Any, _values: Any, _option_string: Any) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest) or 0) + 1)


class _Show(Action):
    def __init__(self, *args: Any, version: str | None = None, **options: Any) -> None:
        super().__init__(*args, nargs=0, default=SUPPRESS, const=version, **options)

    def __call__(self, parser: Any, _namespace: Any, _values: Any, _option_string: Any) -> None:
        print(self.const % {"prog": parser.prog} + "\n" if self.const else parser.format_help(), end="")
        parser.exit()


class BooleanOptionalAction(Action):
    def __init__(self, option_strings: list[str], **options: Any) -> None:
        self._negations = ["--no-" + flag[2:] for flag in option_strings if flag.startswith("--")]
        super().__init__(option_strings + self._negations, nargs=0, **options)

    def __call__(self, _parser: Any, namespace: Any, _values: Any, option_string: Any) -> None:
        setattr(namespace, self.dest, option_string not in self._negations)


class _Subcommands(Action):
    def add_parser(self, name: str, aliases: Iterable[str] = (), help: Any = None, **options: Any) -> "ArgumentParser":
        hints(help)
        parser = ArgumentParser(**{"prog": f"{self.const} {name}", **options})
        self.choices.update(dict.fromkeys([name, *aliases], parser))
        return parser

    def __call__(self, _parser: Any, namespace: Any, values: Any, _option_string: Any) -> None:
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, values[0])
        found, self._extra = self.choices[values[0]].parse_known_args(values[1:])
        for name, value in vars(found).items():
            setattr(namespace, name, value)


_ACTIONS: dict[str, tuple[type, dict[str, Any]]] = {
    "store": (Action, {}),
    "store_const": (Action, {"nargs": 0}),
    "store_true": (Action, {"nargs": 0, "const": True, "default": False}),
    "store_false": (Action, {"nargs": 0, "const": False, "default": True}),
    "append": (_Append, {}),
    "append_const": (_Append, {"nargs": 0}),
    "extend": (_Extend, {}),
    "count": (_Count, {"nargs": 0}),
    "help": (_Show, {"help": "show this help message and exit"}),
    "version": (_Show, {"help": "show program's version number and exit"}),
}


class _ExclusiveGroup:
    def __init__(self, parser: "ArgumentParser", required: bool) -> None:
        self._parser, self._required, self._actions = parser, required, []

    def add_argument(self, *names: str, **options: Any) -> Action:
        self._actions.append(self._parser.add_argument(*names, **options))
        return self._actions[-1]

    def _check(self, seen: list[Action]) -> None:
        given = [action for action in dict.fromkeys(seen) if action in self._actions]
        if len(given) > 1:
            raise ArgumentError(given[1], f"not allowed with argument {given[0]._label()}")
        if self._required and not given:
            raise ArgumentError(None, f"one of the arguments {' '.join(map(Action._label, self._actions))} is required")


class ArgumentParser:
    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Iterable["ArgumentParser"] = (),
        formatter_class: type[HelpFormatter] = HelpFormatter,
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog, self.usage, self.description = prog or os.path.basename(sys.argv[0]), usage, description
        self.epilog, self.formatter_class = epilog, formatter_class
        self.allow_abbrev, self.exit_on_error = allow_abbrev, exit_on_error
        self._actions, self._groups, self._defaults = [], [], {}
        if add_help:
            self.add_argument("-h", "--help", action="help")
        for parent in parents:
            self._actions += parent._actions
            self._groups += parent._groups
            self._defaults |= parent._defaults

    def _flags(self) -> dict[str, Action]:
        return {flag: action for action in self._actions for flag in action.option_strings}

    def add_argument(self, *names: str, action: Any = "store", **options: Any) -> Action:
        if isinstance(action, str) and action not in _ACTIONS:
            raise ValueError(f'unknown action "{action}"')
        kind, implied = _ACTIONS.get(action, (action, {}))
        flags = [name for name in names if name.startswith("-")]
        if flags:
            longest = next((flag for flag in flags if flag.startswith("--")), flags[0])
            options.setdefault("dest", longest.lstrip("-").replace("-", "_"))
        else:
            options |= {
                "dest": options.get("dest") or names[0],
                "required": options.get("nargs") not in ("?", "*", "..."),
            }
        if options["dest"] in self._defaults:
            options.setdefault("default", self._defaults[options["dest"]])
        added = kind(flags, **(implied | options))
        if clashes := [flag for flag in flags if flag in self._flags()]:
            raise ArgumentError(added, f"conflicting option string: {clashes[0]}")
        self._actions.append(added)
        return added

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> "ArgumentParser":
        hints(title, description)  # Help has no sections but the two.
        return self

    def add_mutually_exclusive_group(self, required: bool = False) -> _ExclusiveGroup:
        self._groups.append(_ExclusiveGroup(self, required))
        return self._groups[-1]

    def add_subparsers(self, dest: str = SUPPRESS, title: Any = None, description: Any = None, **options: Any) -> Any:
        hints(title, description)
        self._actions.append(_Subcommands([], dest, PARSER, self.prog, choices={}, **options))
        return self._actions[-1]

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults |= defaults
        for action in self._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        return next((action.default for action in self._actions if action.dest == dest), self._defaults.get(dest))

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        namespace, extra = self.parse_known_args(args, namespace)
        if extra:
            self.error("unrecognized arguments: " + " ".join(extra))
        return namespace

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        for name, default in [*[(action.dest, action.default) for action in self._actions], *self._defaults.items()]:
            if name != SUPPRESS and default is not SUPPRESS and not hasattr(namespace, name):
                setattr(namespace, name, default)
        try:
            return namespace, _Reading(self, namespace, list(sys.argv[1:] if args is None else args)).run()
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            self.error(str(error))

    def _shown(self, optional: bool) -> list[Action]:
        return [
            action for action in self._actions if action.help != SUPPRESS and bool(action.option_strings) == optional
        ]

    def format_usage(self) -> str:
        parts = [self.prog]
        for action in self._shown(optional=True):
            text = f"{action.option_strings[0]} {action._operands()}".strip()
            parts.append(text if action.required else f"[{text}]")
        parts += [action._operands() for action in self._shown(optional=False)]
        return f"usage: {self.usage % {'prog': self.prog} if self.usage else ' '.join(parts)}\n"

    def _help_of(self, action: Action) -> str:
        text = (action.help or "") % {**vars(action), "prog": self.prog}
        shows_default = self.formatter_class.shows_defaults and action.option_strings and action.default is not SUPPRESS
        return f"{text} (default: {action.default})" if text and shows_default else text

    def format_help(self) -> str:
        heads = {action: action._placeholder() for action in self._shown(optional=False)}
        for action in self._shown(optional=True):
            heads[action] = ", ".join([f"{flag} {action._operands()}".strip() for flag in action.option_strings])
        column = min(max(map(len, heads.values()), default=0) + 4, _HELP_COLUMN)
        sections = [self.format_usage().rstrip(), self.description]
        for title, optional in (("positional arguments:", False), ("options:", True)):
            lines = []
            for action in self._shown(optional):
                head = "  " + heads[action]
                gap = " " * (column - len(head)) if len(head) + 2 <= column else "\n" + " " * column
                lines.append((head + gap + self._help_of(action)).rstrip())
            sections.append(lines and "\n".join([title, *lines]))
        return "\n\n".join(filter(None, [*sections, self.epilog])) + "\n"

    def print_usage(self, file: Any = None) -> None:
        print(self.format_usage(), end="", file=file)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print(message or "", end="", file=sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}{self.prog}: error: {message}\n")


class _Reading:
    """One pass over a command line. Each stretch of words between options goes to as many positionals as it can."""

    def __init__(self, parser: ArgumentParser, namespace: Any, words: list[str]) -> None:
        self._parser, self._namespace, self._words, self._flags = parser, namespace, words, parser._flags()
        self._seen, self._extra = [], []

    def _is_option(self, word: str) -> bool:
        is_text = " " in word.partition("=")[0] or re.fullmatch(r"-\d+|-\d*\.\d+", word)
        return word in self._flags or (word.startswith("-") and word != "-" and not is_text)

    def _act(self, action: Action, words: list[str], flag: str | None = None) -> None:
        self._seen.append(action)
        action(self._parser, self._namespace, action._value_of(words), flag)

    def _resolve(self, word: str) -> tuple[str | None, str | None]:
        """The option that a word names, and the value that is joined to it."""
        name, equals, value = word.partition("=")
        if name in self._flags:
            return name, value if equals else None
        if not word.startswith("--") and word[:2] in self._flags:
            return word[:2], word[2:]
        near = [flag for flag in self._flags if flag.startswith(name) and self._parser.allow_abbrev]
        if len(near) > 1:
            raise ArgumentError(None, f"ambiguous option: {word} could match {', '.join(near)}")
        return near[0] if near else None, value if equals else None

    def _read_option(self, word: str) -> None:
        flag, joined = self._resolve(word)
        if flag is None:
            self._extra.append(word)
            return
        action = self._flags[flag]
        least, most = action._counts()
        values = [] if joined is None else [joined]
        if values and most == 0:
            if flag.startswith("--") or "-" + joined[:1] not in self._flags:
                raise ArgumentError(action, f"ignored explicit argument {joined!r}")
            self._words.insert(0, "-" + values.pop())
        while joined is None and self._words and len(values) < most:
            if action.nargs != REMAINDER and self._is_option(self._words[0]):
                break
            values.append(self._words.pop(0))
        if len(values) < least:
            wanted = {None: "one argument", "+": "at least one argument"}.get(action.nargs, f"{least} arguments")
            raise ArgumentError(action, f"expected {wanted}")
        self._act(action, values, flag)

    def _is_plain(self, place: int) -> bool:
        return "--" in self._words[: place + 1] or not self._is_option(self._words[place])

    def _read_positionals(self, waiting: list[Action]) -> None:
        """Takes the words before the next option, and removes from `waiting` the actions that they satisfy."""
        words = self._words
        stop = next((place for place in range(len(words)) if not self._is_plain(place)), len(words))
        plain = list(range(stop))
        if "--" in words[:stop]:
            plain.remove(words.index("--"))
        served = len(waiting)
        while sum([action._counts()[0] for action in waiting[:served]]) > len(plain):
            served -= 1
        for later in reversed(range(served)):
            action = waiting.pop(0)
            if action.nargs in (REMAINDER, PARSER):
                first = plain[0] if plain else stop
                taken, plain, stop = words[first:], [], len(words)
            else:
                count = min(action._counts()[1], len(plain) - sum([other._counts()[0] for other in waiting[:later]]))
                taken, plain = [words[place] for place in plain[:count]], plain[count:]
            if taken or (action.nargs != "?" and action.default is None):
                self._act(action, taken)
                self._extra += getattr(action, "_extra", ())
        self._extra += [words[place] for place in plain]
        del words[:stop]

    def run(self) -> list[str]:
        waiting = [action for action in self._parser._actions if not action.option_strings]
        while self._words:
            if self._is_plain(0):
                self._read_positionals(waiting)
            else:
                self._read_option(self._words.pop(0))
        self._read_positionals(waiting)

        unseen = [action for action in self._parser._actions if action not in self._seen]
        if missing := [action._label() for action in unseen if action.required]:
            raise ArgumentError(None, "the following arguments are required: " + ", ".join(missing))
        for group in self._parser._groups:
            group._check(self._seen)
        for action in unseen:
            if isinstance(action.default, str) and getattr(self._namespace, action.dest, None) is action.default:
                setattr(self._namespace, action.dest, action._convert(action.default))
        return self._extra
