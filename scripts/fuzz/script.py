"""Makes a script for msc that runs some programs, each under its nest."""

import oracle
from programs import Program

RESULT = "result: "  # Starts the line that ends a program's output.

_PRELUDE = f"""\
import mindspore as ms
from mindspore import Tensor, ops

ms.set_context(mode=ms.GRAPH_MODE)
ARGUMENTS = Tensor({oracle.X}, ms.float64), Tensor({oracle.S}, ms.float64), ms.mutable({oracle.N})
WEIGHTS = Tensor({oracle.WEIGHTS}, ms.float64)
SCALES = Tensor({oracle.SCALES}, ms.float64)
MATRIX = Tensor({oracle.MATRIX}, ms.float64)


class Box:
    def __init__(self, item):
        self.item = item


def grad_x(f): return ms.grad(f, 0)
def grad_s(f): return ms.grad(f, 1)
def dot_x(f): return lambda x, s, n: (ms.grad(f, 0)(x, s, n) * WEIGHTS).sum()
def dot_s(f): return lambda x, s, n: ms.grad(f, 1)(x, s, n) * WEIGHTS[0]
def jvp_x(f): return lambda x, s, n: ms.jvp(lambda t: f(t, s, n).sum(), x, WEIGHTS)[1]
def jvp_s(f): return lambda x, s, n: ms.jvp(lambda t: f(x, t, n).sum(), s, WEIGHTS[0])[1]
def bend(f): return lambda x, s, n: ops.sin(f(x, s, n).sum() * 0.1)
def lanes(f): return lambda x, s, n: ms.vmap(lambda scale: bend(f)(x, s * scale, n))(SCALES).sum()


def show(f):
    try:
        y = ms.jit(f)(*ARGUMENTS)
        print({RESULT!r} + repr(float((y * WEIGHTS).sum() if y.ndim else y)), flush=True)
    except Exception as error:
        print({RESULT!r} + repr(error), flush=True)

"""


def script_for(programs: list[Program]) -> str:
    parts = [_PRELUDE]
    for program in programs:
        function = f"program_{program.seed}"
        parts.append(program.source(function))
        for level in program.nest:
            function = f"{level}({function})"
        parts.append(f"show({function})\n")
    return "\n".join(parts)
