"""Writes random programs that share and change state, and that are called several times.

In a template of `families.py`, `$name` stands for a random template of that rule, and `$name1` for the same text each
time it occurs. A template that names a rule which the program lacks is left out. `#` makes a name unique to one
compound statement. A line such as `$loop` or `$block` stands for statements, and `rule=text` after it adds a template
for their use.
"""

import functools
import random
import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass, replace

from families import BASE, DERIVATIVES, FAMILIES, RUN_TIME, Family, Rules
from shrink import IMPORT

_RULE = re.compile(r"\$([a-z_]+)(\d?)")
_BLOCK = re.compile(r"( *)\$(block|plain_block|loop|long_loop|function|nonlocal)\b(.*)")
_OWNED = re.compile(r"(?:kept_|self\.)([a-z]+)")
_BUILT_IN = {"block", "plain_block", "loop", "long_loop", "function", "nonlocal"}
_BUILT_IN |= {"exit", "parameters", "arguments"}


@functools.cache
def _rules_in(template: str) -> frozenset[str]:
    return frozenset(name for name, _ in _RULE.findall(template))


@dataclass(frozen=True)
class _Scope:
    rules: Rules
    depth: int  # How much deeper compound statements may nest.
    parameters: tuple[str, ...] = ()  # The variables that the function at hand has its own copies of.
    may_run_long: bool = True
    number: str = ""  # What `#` stands for.

    def adding(self, name: str, *templates: str) -> "_Scope":
        return replace(self, rules={**self.rules, name: [*self.rules.get(name, ()), *templates]})

    def with_exits(self, *exits: str) -> "_Scope":
        return replace(self, rules={**self.rules, "exit": list(exits)})


class _Writer:
    def __init__(self, chance: random.Random, families: list[Family]) -> None:
        self.chance, self.compounds = chance, 0
        self.sorts = [sort for family in families for sort in family.sorts]
        # A derivative is compiled also where eager code calls it.
        self.form = chance.choice(["jit"] * 7 + ["cell"] * 3 + ["eager"] * 2 * (DERIVATIVES in families))
        # The sorts that the caller has values of. To assign to a Cell's Parameter is to write to it, and not to rebind.
        self.owned = [sort for sort in self.sorts if chance.random() < 0.45 and (self.form, sort) != ("cell", "weight")]
        self.variables = {f"{sort}_{end}": sort for sort in self.sorts for end in "abc"[: chance.choice((2, 2, 3))]}
        rules: Rules = defaultdict(list, many=["12", "40", "40", "90", "90", "300"], depth=["k", "2"])
        for family in families:
            own = defaultdict(list, {name: list(templates) for name, templates in family.rules.items()})
            for sort in family.sorts:
                own["statement"] += self._moves(sort)
            for sort in family.shared:
                own["statement"] += [f"h = (h * 2 + (${sort}_slot is ${sort})) % 10007"]
            # A program that uses few kinds of statement is likelier to combine them (swarm testing).
            own["statement"] = self._some(own["statement"], 1 if family is BASE else chance.randint(2, 5))
            for name, templates in own.items():
                rules[name] += templates * (2 if name == "compound" and family not in (BASE, RUN_TIME) else 1)
        for sort in self.sorts:
            slots = [name for name, its in self.variables.items() if its == sort] * 2
            slots += [f"self.{sort}"] * (sort in self.owned)
            rules[f"{sort}_slot"] += slots
            rules[sort] += slots * max(1, len(rules[sort]) // len(slots)) + [f"kept_{sort}"] * (sort in self.owned)
            rules[sort] += [f"(${sort} if $condition else ${sort})"]
        known = _BUILT_IN | set(rules)
        self.rules = {name: [each for each in rules[name] if _rules_in(each) <= known] for name in rules}

    @staticmethod
    def _moves(sort: str) -> list[str]:
        first, second = f"${sort}_slot1", f"${sort}_slot2"
        swap = f"{first}, {second} = {second}, {first}"
        return [swap, swap, f"{first} = {second}", f"{first} = ${sort}", f"{first} = ${sort}"]

    def _some(self, choices: list[str], count: int) -> list[str]:
        return self.chance.sample(choices, min(count, len(choices)))

    def text(self, template: str, scope: _Scope, depth: int = 2, bound: dict[str, str] | None = None) -> str:
        """Below `depth`, each rule takes one of its shortest ways out."""
        bound = {} if bound is None else bound

        def drawn(rule: str) -> str:
            choices = scope.rules[rule]
            if depth <= 0:
                fewest = min(each.count("$") for each in choices)
                choices = [each for each in choices if each.count("$") == fewest]
            return self.text(self.chance.choice(choices), scope, depth if "\n" in template else depth - 1)

        def filled(match: re.Match[str]) -> str:
            if not match[2]:
                return drawn(match[1])
            if match[0] not in bound:
                tries = (drawn(match[1]) for _ in range(4))
                bound[match[0]] = next((each for each in tries if each not in bound.values()), None) or drawn(match[1])
            return bound[match[0]]

        lines = []
        for line in template.replace("#", scope.number).split("\n"):
            if block := _BLOCK.match(line):
                lines.append(textwrap.indent(self._inner(block[2], block[3].split(), scope), block[1]))
            else:
                margin = line[: len(line) - len(line.lstrip())]
                lines.append(_RULE.sub(filled, line).replace("\n", "\n" + margin))
        return "\n".join(lines)

    def _inner(self, kind: str, additions: list[str], scope: _Scope) -> str:
        if kind == "nonlocal":
            outer = [name for name in self.variables if name not in scope.parameters]
            return f"nonlocal {', '.join(['h', 'last', *outer])}"
        for addition in additions:
            name, _, text = addition.partition("=")
            scope = scope.adding(name, *[text] * (len(scope.rules[name]) // 3))
        if kind.endswith("loop"):
            scope = scope.adding("int", *[f"i{scope.number}"] * 6).adding("exit", "break", "continue")
        elif kind == "function":
            scope = scope.with_exits("return $tensor * 0.9")
        elif kind != "block":
            scope = scope.with_exits("pass")
        scope = replace(scope, may_run_long=scope.may_run_long and kind == "block")
        return self.block(replace(scope, depth=min(scope.depth, 1)) if kind == "long_loop" else scope)

    def block(self, scope: _Scope, least: int = 1, most: int = 3) -> str:
        return "\n".join(self._statement(scope) for _ in range(self.chance.randint(least, most)))

    def _statement(self, scope: _Scope) -> str:
        self.compounds += 1
        scope = replace(scope, number=str(self.compounds))
        if self.chance.random() >= (0, 0.25, 0.5, 0.6)[scope.depth]:
            return self.text(self.chance.choice(scope.rules["statement"]), scope)
        template = self.chance.choice([t for t in scope.rules["compound"] if scope.may_run_long or "$many" not in t])
        parameters = self._some(list(self.variables), self.chance.randint(1, 3)) if "$parameters" in template else []
        template = template.replace("$parameters", ", ".join(parameters))
        template = template.replace("$arguments", ", ".join(f"${self.variables[name]}" for name in parameters))
        return self.text(template, replace(scope, depth=scope.depth - 1, parameters=tuple(parameters)))

    def entry(self) -> str:
        result = f"return (h, last, {', '.join(self.variables)})"
        scope = _Scope(self.rules, self.chance.choice((2, 2, 3))).with_exits(result)
        lines = [f"def construct(self, x, n, k, {''.join(f'{sort}_a, ' for sort in self.owned)}):"]
        body = ["count_if_uncompiled(x)", "h = 0", "last = None"]
        for name, sort in self.variables.items():
            if not (sort in self.owned and name.endswith("_a")):
                is_alias = not name.endswith("_a") and self.chance.random() < 0.15
                body.append(f"{name} = {sort}_a" if is_alias else self.text(f"{name} = $new_{sort}", scope))
        body += [self.block(scope, 2, 5), result]
        return "\n".join([*lines, textwrap.indent("\n".join(body), "    ")])

    def script(self, header: list[str], writes_tensors: bool) -> str:
        lines = [IMPORT, *header, "x = vector(0.45, -0.35)", "ENTRY"]
        if self.form == "cell":
            lines += ["class Net(nn.Cell):\n    construct = construct", "self = run = Net()"]
            call = "observe(run"
        else:
            lines += ["self = Box()", "run = ms.jit(construct)" if self.form == "jit" else "run = construct"]
            call = "observe(run, self"
        new_state = [f"{owner}{sort} = $new_{sort}" for sort in self.owned for owner in ("kept_", "self.")]
        lines += new_state
        state = [f"kept_{sort}, self.{sort}, " for sort in self.owned] + ["W0, W1, W2"] * ("weight" in self.sorts)
        lines.append(f"observe = Observer(lambda: ({''.join(state)}))")

        def given(sort: str) -> str:
            return self.chance.choice((f"$new_{sort}", f"$new_{sort}", f"kept_{sort}", f"self.{sort}"))

        k, arguments = self.chance.randrange(4), {sort: given(sort) for sort in self.owned}
        k_varies = self.chance.random() < 0.5
        changes = [each for each in self.rules.get("between", ()) if set(_OWNED.findall(each)) <= set(self.owned)]
        for _ in range(self.chance.randint(3, 6)):
            n, k = self.chance.randrange(5), self.chance.randrange(5) if k_varies else k
            lines.append(f"{call}, vector($real, $real), Tensor({n}), {k}, {', '.join(arguments.values())})")
            if writes_tensors:  # A call may hand back a copy of a plain tensor, which a later write would miss.
                lines += new_state
            if changes and self.chance.random() < 0.5:
                lines.append(self.chance.choice(changes))
            for sort in self.owned:
                if self.chance.random() < 0.1:
                    arguments[sort] = given(sort)
                if self.chance.random() < 0.1:
                    lines.append(f"self.{sort} = {given(sort)}")
        return self.text("\n".join(lines), _Scope(self.rules, 0), 3).replace("ENTRY", self.entry()) + "\n"


def generate(chance: random.Random, names: list[str]) -> str:
    families = list(dict.fromkeys(family for name in names for family in FAMILIES[name]))
    # Without tensors in its control flow, all that a program computes at run time is msc's own speculation.
    families += [BASE] if chance.random() < 0.15 else [BASE, RUN_TIME]
    header = [line for family in families for line in family.header]
    return _Writer(chance, families).script(header, writes_tensors="tensors" in names)
