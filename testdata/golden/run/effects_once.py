# However many orders are asked for, the entry prints once and writes its Parameter once.
import mindspore as ms
from mindspore import Parameter, Tensor

ms.set_context(mode=ms.GRAPH_MODE)
calls = Parameter(Tensor(0.0), name="calls")


def counted(x):
    print("called")
    ms.ops.assign_add(calls, Tensor(1.0))
    return calls * x * x
# ARGS: run --arg 3.0 --grad 3
# STDOUT: called
# STDOUT: value: 9.0
# STDOUT: grad 1: 6.0
# STDOUT: grad 2: 2.0
# STDOUT: grad 3: 0.0
# ARGS: run --arg 3.0 --grad 2 --jacobian --hessian --strict
# STDOUT: called
# STDOUT: value: 9.0
# STDOUT: grad 1: 6.0
# STDOUT: grad 2: 2.0
# STDOUT: jacobian: 6.0
# STDOUT: hessian: 2.0
