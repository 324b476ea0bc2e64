"""Finds the stored value of each of a network's Parameters."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor

Keys = dict[Tensor, str]  # The key in a checkpoint of each Parameter or buffer.


def keys_of(named: Iterable[tuple[str, Any]]) -> Keys:
    """A name that two share is no key: its value could be that of either."""
    pairs = list(named)
    uses = Counter([name for name, _ in pairs])
    return {value: name for name, value in pairs if uses[name] == 1}


def _aliases(parameters: list[Parameter], stored: dict[str, Any]) -> Keys:
    """A program may have named one Parameter after another, and then its alias follows the other's."""
    others = [other for other in parameters if other._alias != other.name]

    def alias(parameter: Parameter) -> str:
        if parameter._alias not in stored:
            for other in others:
                derived = parameter._alias.removesuffix(other.name) + other._alias
                if parameter._alias.endswith(other.name) and derived in stored:
                    return derived
        return parameter._alias

    return keys_of([(alias(parameter), parameter) for parameter in parameters])


def namings(paths: list[tuple[str, Parameter]], stored: dict[str, Any]) -> list[Keys]:
    """The keys that a network may be stored under: MindSpore's, before or after its first call, or msc 0.1's."""
    parameters = [parameter for _, parameter in paths]
    names, aliases = keys_of([(parameter.name, parameter) for parameter in parameters]), _aliases(parameters, stored)
    return [names, aliases] if len(names) == len(parameters) else [keys_of(paths), names, aliases]


def _under_prefixes(wanted: Keys, exact: Keys, stored: dict[str, Any]) -> Keys:
    """The keys of Parameters that were saved within a wrapper, which gave them its prefix."""
    found, taken = dict(exact), set(exact.values())
    prefixes: dict[str, list[str]] = {name: [] for value, name in wanted.items() if value not in found}
    for key in stored:
        for end in [place + 1 for place, character in enumerate(key) if character == "."]:
            if key[end:] in prefixes:
                prefixes[key[end:]].append(key[:end])
    tried: set[str] = set()
    for value, name in wanted.items():
        for prefix in sorted(prefixes.get(name, ()), key=lambda prefix: prefix.count(".")):
            if value in found or prefix in tried or prefix + name in taken:
                continue
            tried.add(prefix)
            keys = {each: prefix + own for each, own in wanted.items() if prefix + own in stored}
            keys = {each: key for each, key in keys.items() if key not in taken}
            # A prefix that repeats what is already found marks a copy, such as an optimizer's moments.
            if not any([each in found for each in keys]):
                found.update(keys)
                taken.update(keys.values())
    return found


def best_match(candidates: list[Keys], stored: dict[str, Any], allows_prefixes: bool) -> tuple[Keys, set[str]]:
    """The keys in `stored` of the naming that it fits best, and the prefixes that they needed."""
    best: tuple[tuple[int, int], Keys, Keys] = ((-1, -1), {}, {})
    for wanted in candidates:
        exact = {value: name for value, name in wanted.items() if name in stored}
        found = _under_prefixes(wanted, exact, stored) if allows_prefixes and len(exact) < len(wanted) else exact
        if (len(exact), len(found)) > best[0]:
            best = (len(exact), len(found)), found, wanted
    _, found, wanted = best
    return found, {key.removesuffix(wanted[value]) for value, key in found.items()} - {""}
