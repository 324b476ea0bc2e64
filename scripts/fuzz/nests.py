"""Writes random programs of a vector `x` and a scalar `s`, and the nests of transformations to apply to them."""

import random
import textwrap
from dataclasses import dataclass, field

from shrink import IMPORT

LENGTH = 5  # Of the vectors in support.py.
SCALARS = ("a", "b", "c", "box.item", "table['key']")
VECTORS = ("u", "v", "w")
LEVELS = ["grad_x"] * 5 + ["grad_s"] * 3 + "dot_x dot_s jvp_x jvp_s vjp_s jacfwd_x jacrev_x lanes bend".split()

_SCRIPT = """\
{imports}
def f(x, s, n):
    a, b, c = s * 1.0, s * 0.5 + 0.2, x[1] * 0.7
    u, v, w = x * 1.0, ops.sin(x), x * s
    box, table, items, pick = Box(a * b), {{'key': b * c}}, [s * 0.3], ops.sin
{body}
    return (u * v + w).sum() + a * b + c + box.item * table['key'] + sum(items) + pick(a)
show_nest(f, {levels})
"""


@dataclass
class _Writer:
    random: random.Random
    prints: bool
    counters: list[str] = field(default_factory=list)  # Of the loops around the statement at hand.
    names: int = 0
    aliases: bool = False  # Whether most writes share vectors, or change them in place.

    def one_of(self, *choices: str) -> str:
        return self.random.choice(choices)

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def number(self) -> str:
        return f"{self.random.uniform(0.2, 0.9):.3f}"

    def index(self) -> str:
        start = self.one_of("0", "n", *self.counters, *self.counters)
        return f"({start} + {self.random.randrange(4)}) % {LENGTH}"

    def function_of(self, x: str) -> str:
        return self.one_of(
            f"ops.sin({x})",
            f"ops.cos({x})",
            f"ops.tanh({x})",
            f"ops.sigmoid({x})",
            f"ops.exp(-({x}) ** 2)",
            f"ops.sqrt(1 + ops.sin({x}) ** 2)",
            f"ops.log(2 + ops.cos({x}))",
            f"ops.maximum(ops.sin({x}) * 0.9, ops.cos({x} * 0.5) * 0.31)",
            f"ops.abs(ops.sin({x} + 0.123))",
            f"(1 / (2 + ops.tanh({x})))",
        )

    def combination(self, x: str, y: str) -> str:
        return self.one_of(f"({x} * {self.function_of(y)})", f"({x} * 0.5 - {y} * 0.4)", self.function_of(f"{x} * {y}"))

    def scalar(self, depth: int = 2) -> str:
        kind = self.random.randrange(10) if depth else 0
        if kind < 2:
            return self.one_of(*SCALARS, "s", "items[-1]")
        if kind < 4:
            vector = self.one_of(*VECTORS, "x")
            return self.one_of(f"({vector}[{self.index()}] * 0.9)", f"({vector} * x).mean()", f"{vector}[1:4].mean()")
        if kind == 4:
            x = self.scalar(depth - 1)
            return self.one_of(f"pick({x})", f"({x} * ops.stop_gradient(ops.cos(s)))")
        return self.combination(self.scalar(depth - 1), self.scalar(depth - 1))

    def vector(self, depth: int = 2) -> str:
        kind = self.random.randrange(8) if depth else 0
        if kind == 0:
            return f"({self.one_of(*VECTORS, 'x')} * {self.number()})"
        x = self.vector(depth - 1)
        if kind == 1:
            return self.one_of(f"ops.cat(({x}[2:], x[:2]))", f"ops.softmax({x})", f"ops.matmul(MATRIX, {x})")
        if kind == 2:
            return f"ops.where(x > 0.1, {x}, {self.vector(depth - 1)})"
        return self.combination(x, self.scalar(depth - 1) if kind < 5 else self.vector(depth - 1))

    def condition(self) -> str:
        test = f"ops.sin({self.scalar(1)} * 3) {self.one_of('<', '>')} {self.number()}"
        if self.random.randrange(5):
            return test
        return f"{test} {self.one_of('and', 'or')} {self.one_of('n', *self.counters)} > 1"

    def block(self, depth: int, most: int = 3) -> str:
        return textwrap.indent("\n".join(self.statement(depth) for _ in range(self.random.randint(1, most))), "    ")

    def statement(self, depth: int) -> str:
        kind = self.random.randrange(20)
        if depth and kind < 3:
            clauses = [f"if {self.condition()}:\n{self.block(depth - 1)}", f"else:\n{self.block(depth - 1)}"]
            return "\n".join(clauses[: self.random.randint(1, 2)])
        if depth and kind < 7:
            return self.loop(depth)
        if kind == 7:
            way_out = self.one_of(f"return {self.scalar()} * 1.0", *["break", "continue"] * len(self.counters))
            return f"if {self.condition()}:\n    {way_out}"
        return self.call() if kind < (9 if self.aliases else 10) else self.write()

    def aliasing(self) -> str:
        first, second, third = self.random.sample(VECTORS, 3)
        return self.one_of(
            *[f"{first}[{self.index()}] = ops.sin({second}.sum() + {self.number()})"] * 3,
            f"{first} = {second}",
            f"{first} = ops.sin({second}) * {self.number()}",
            f"{first} = {second} = {third} * {self.number()}",
            f"{first}, {second} = {second}, {first}",
            f"{first} = {second} if {self.condition()} else {self.one_of(third, f'{third} * 0.5')}",
            f"({first} if {self.condition()} else {second})[{self.index()}] = ops.cos(a)",
            f"a = ops.sin(a + {first}.sum() + ({first} is {second}))",
            f"b = ops.sin(b + {first}.sum())",
        )

    def write(self) -> str:
        if self.aliases and self.random.randrange(8):
            return self.aliasing()
        scalar, vector = self.one_of(*SCALARS), self.one_of(*VECTORS)
        return self.one_of(
            *[f"{scalar} = {self.scalar()} * 1.0", f"{vector} = {self.vector()}"] * 3,
            f"{vector}[{self.index()}] = {self.scalar()}",
            f"{vector}[1:3] = {self.vector(1)}[3:]",
            f"{vector} = {self.one_of(*VECTORS)}",
            "a, b, c = b, c, a",
            f"items.append({self.scalar(1)} * 0.5)",
            f"pick = {self.one_of('ops.sin', 'ops.cos', 'ops.tanh')}",
            f"print('{self.fresh('line')}')" if self.prints else "pass",
        )

    def call(self) -> str:
        name, target = self.fresh("g"), self.one_of(*SCALARS)
        y = self.combination("y", self.scalar(1))
        branching = f"def {name}(y):\n    if ops.sin(y * 3) > 0.2:\n        return {y}\n    return ops.cos(y) * y\n"
        looping = f"def {name}(y):\n    for _ in range(n):\n        y = {y}\n    return y\n"
        recursive = (
            f"def {name}(y, k=n):\n    if k <= 0 or y > 0.95:\n        return ops.sin(y)\n"
            f"    return {self.one_of('y', f'{name}(y * 0.5, k - 2)')} * 0.5 + {name}({y}, k - 1) * 0.7\n"
        )
        return self.one_of(branching, looping, recursive) + self.one_of(
            f"{target} = {name}({self.scalar(1)} * 1.0)",
            f"{target} = ops.sin(ms.grad({name})({self.scalar(1)} * 1.0))",
            f"{self.one_of(*VECTORS)} = ms.vmap({name})({self.vector(1)})",
        )

    def loop(self, depth: int) -> str:
        counter = self.fresh("i")
        header = self.one_of(
            f"for {counter} in range({self.one_of('n', 'n', 'n - 3', '2', '2' if self.counters else '12')}):",
            f"{counter} = 0\nwhile {counter} < 3 and ({self.condition()}):\n    {counter} += 1",
        )
        self.counters.append(counter)
        body = self.block(depth - 1, 4)
        self.counters.pop()
        return f"{header}\n{body}" + (f"\nelse:\n{self.block(0, 2)}" if self.random.randrange(5) == 0 else "")


def generate(chance: random.Random) -> str:
    aliases = chance.randrange(4) == 0
    levels = chance.choices(LEVELS, k=1 if aliases else chance.choice((1, 1, 2, 2, 2, 3, 3, 4)))  # Innermost first.
    # Under vmap, a print that no lane's data reaches happens once for all lanes.
    writer = _Writer(chance, prints="lanes" not in levels, aliases=aliases)
    return _SCRIPT.format(imports=IMPORT, body=writer.block(2 if aliases else 3, 6), levels=levels)
