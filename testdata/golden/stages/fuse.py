# Elementwise work and its reduction become one kernel, with no buffer between them.
import mindspore as ms
from mindspore import ops


@ms.jit
def energy(x):
    return (ops.exp(x) * x).sum(axis=1)


energy(ops.ones((64, 64)))
# ARGS: dump-ir --stage fuse --format text
# ARGS: dump-ir --stage plan --format text
