# Elementwise work and its reduction become one kernel, with no buffer between them.
import mindspore as ms
from mindspore import ops


@ms.jit
def energy(x):
    return (ops.exp(x) * x).sum(axis=1)


energy(ops.ones((64, 64)))
# ARGS: dump-ir --stage fuse --format text
# STDOUT: function energy(%0: float32[64,64]) -> (float32[64]) {
# STDOUT:   %1: float32[64,1] = kernel {
# STDOUT:     %2: float32[64,64] = exp %0
# STDOUT:     %3: float32[64,64] = mul %0, %2
# STDOUT:     %4: float32[64,1] = sum<1> %3
# STDOUT:     yield %4
# STDOUT:   }
# STDOUT:   %5: float32[64] = reshape %1, 64
# STDOUT:   yield %5
# STDOUT: }
# ARGS: dump-ir --stage plan --format text
# STDOUT: function energy(%0: float32[64,64]) -> (float32[64]) {
# STDOUT:   %1: float32[64,1] = alloc
# STDOUT:   %2: float32[64,1] = kernel %1 {
# STDOUT:     %3: float32[64,64] = exp %0
# STDOUT:     %4: float32[64,64] = mul %0, %3
# STDOUT:     %5: float32[64,1] = sum<1> %4
# STDOUT:     yield %5
# STDOUT:   }
# STDOUT:   release %0
# STDOUT:   %6: float32[64] = reshape %2, 64
# STDOUT:   yield %6
# STDOUT: }
