"""Writes seeded programs of one scalar `x`, with nested control flow, that always end."""

import random

PRELUDE = """
class Box:
    pass

def program(x):
    a, b, c = x, x * 0.5, x.sin()
    m = n = 0
    box = Box()
    box.v = x
    pair = [x, x * x]
    log = [x]
    f = lambda y: y * 0.7
"""
PLACES = ("a", "b", "c", "box.v", "pair[0]", "pair[1]", "pair[n % 2]")


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def pick(self, *options):
        return self.random.choice(options)

    def constant(self):
        return f"{self.random.uniform(-1.2, 1.2):.4f}"

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def atom(self):
        return self.pick(*PLACES, "x", "a", "b", "log[-1]")

    def value(self):
        return self.pick(
            lambda: f"({self.atom()} * {self.atom()} + {self.constant()}).sin()",
            lambda: f"{self.atom()} * 0.5 + {self.atom()}.sin()",
            lambda: f"({self.atom()} + m * 0.3).sin() * 1.5",
            lambda: f"f({self.atom()})",
            lambda: f"({self.atom()} if {self.condition()} else -{self.atom()})",
            self.atom,
        )()

    def condition(self):
        return self.pick(
            lambda: f"{self.atom()} > {self.constant()}",
            lambda: f"{self.atom()} < {self.constant()}",
            lambda: f"{self.atom()} < {self.atom()} + {self.constant()}",
            lambda: f"{self.pick('m', 'n', 'len(log)')} % {self.pick(2, 3)} == 0",
            lambda: f"({self.condition()} {self.pick('and', 'or', 'and not')} {self.condition()})",
        )()

    def simple(self):
        return self.pick(
            lambda: f"{self.pick(*PLACES)} = {self.value()}",
            lambda: f"{self.pick(*PLACES)} = {self.value()}",
            lambda: f"{self.pick(*PLACES)} = {self.value()}",
            lambda: self.pick("a, b = b, a", "m += 1", "n += 1", "m, n = n, m % 5", "pair = [pair[1], a]"),
            lambda: self.pick(f"log.append({self.atom()})", f"f = lambda y, k={self.atom()}: (y * k).sin()", "n += 1"),
        )()

    def block(self, depth, exits):
        return ["    " + line for _ in range(self.random.randint(1, 3)) for line in self.statement(depth, exits)]

    def otherwise(self, depth, exits):
        return ["else:", *self.block(depth, exits)] if self.random.random() < 0.4 else []

    def statement(self, depth, exits):
        kind = self.pick("simple", "simple", "exit", *(("if", "if", "while", "for", "try", "def") if depth else ()))
        inner, in_loop = depth - 1, (*exits, "break", "continue")
        if kind == "simple":
            return [self.simple()]
        if kind == "exit":
            leave = self.pick(*exits, *exits, f"return {self.value()}")
            return [f"if {self.condition()}:", "    " + self.simple(), "    " + leave]
        if kind == "if":
            return [f"if {self.condition()}:", *self.block(inner, exits), *self.otherwise(inner, exits)]
        if kind == "while":
            count = self.fresh("i")
            head = [f"{count} = 0", f"while {self.condition()} and {count} < 4:", f"    {count} += 1"]
            return [*head, *self.block(inner, in_loop), *self.otherwise(inner, exits)]
        if kind == "for":
            head = f"for {self.pick('_', '_', 'm')} in range({self.pick('2', '11', 'n % 4', 'm % 3 + 1')}):"
            return [head, *self.block(inner, in_loop), *self.otherwise(inner, exits)]
        if kind == "try":
            clause = self.pick("except KeyError:", "except KeyError:", "finally:")
            return ["try:", *self.block(inner, (*exits, "raise KeyError")), clause, *self.block(inner, exits)]
        name = self.fresh("g")
        raises = tuple(each for each in exits if each.startswith("raise"))
        body = ["    nonlocal b, n", "    a, c, m, pair, f = x, b, n, [b, x], lambda y: y", *self.block(inner, raises)]
        return [f"def {name}():", *body, "    return a", f"c = {name}()"]


def write_program(seed, depth=3):
    writer = Writer(seed)
    lines = [*writer.block(depth, ()), *writer.block(depth, ())]
    lines.append("    return a * b + c * box.v + pair[0] * pair[1] + sum(log) + f(x) * (m - n)")
    return PRELUDE + "\n".join(lines) + "\n"
