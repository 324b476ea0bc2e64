"""Shell patterns."""

import re
from collections.abc import Iterable


def _translate_token(token: re.Match) -> str:
    if token[2]:
        return f"[{'^' * len(token[1])}" + re.sub(r"[\\\[\]^]", r"\\\g<0>", token[2]) + "]"
    return {"*": ".*", "?": "."}.get(token[0]) or re.escape(token[0])


def translate(pattern: str) -> str:
    return "(?s:" + re.sub(r"(?s)\[(!?+)(.[^]]*)\]|.", _translate_token, pattern) + r")\Z"


def fnmatch(name: str, pattern: str) -> bool:
    return re.match(translate(pattern), name) is not None


fnmatchcase = fnmatch


def filter(names: Iterable[str], pattern: str) -> list[str]:
    matches = re.compile(translate(pattern)).match
    return [name for name in names if matches(name)]
