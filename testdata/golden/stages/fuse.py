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
# STDOUT: function energy, with a frame of 0 bytes (%0: float32[64,64] counted) {
# STDOUT:   %1: float32[64,1] counted = kernel; frees %0
# STDOUT:     for i0 < 64, reduced i1 < 64
# STDOUT:     n0 = %0[64 i0 + i1]
# STDOUT:     n1 = exp n0
# STDOUT:     n2 = mul n0, n1
# STDOUT:     n3 = reduce add n2
# STDOUT:     %1[i0] = n3
# STDOUT:   %5: float32[64] counted = reshape %1, 64; frees %1
# STDOUT:   yield %5
# STDOUT: }
