# A loop that can return early still advances its generator in place. A `retain` before the `make_unique` would copy
# the state on every trip.
import numpy as np

RNG = np.random.default_rng(0)


def survives(steps):
    for _ in range(steps):
        if RNG.random() < 0.01:
            return False
    return RNG.random() < 0.5
# ARGS: dump-ir --arg 100 --stage plan --format text
# STDOUT: function survives(%0: int64) -> (bool) {
# STDOUT:   %1: int64 = max %0, 0
# STDOUT:   %2: int64, %3: uint64[8], %4: uint64[8] = loop 0, uint64[8]{0, 0, 0, 0, 673392287158723043, 1919014152682489133, 6377435431028945833, 4723672219303484034} (%5: int64, %6: uint64[8]) {
# STDOUT:     %7: int64 = sub_exact %1, %5
# STDOUT:     %8: bool = lt 0, %7
# STDOUT:     %9: int64, %10: int64, %11: uint64[8], %12: uint64[8] = if %8 {
# STDOUT:       yield 1, undef<int64>, undef<uint64[8]>, %6
# STDOUT:     } {
# STDOUT:       %13: uint64[8] = make_unique %6
# STDOUT:       %14: uint64[8], %15: float64 = draw<0,0> @uniform %13
# STDOUT:       %16: int64 = add_exact %5, 1
# STDOUT:       %17: bool = lt %15, float64{0.01}
# STDOUT:       %18: int64 = select %17, 3, 2
# STDOUT:       yield %18, %16, %14, undef<uint64[8]>
# STDOUT:     }
# STDOUT:     %19: bool = eq %9, 2
# STDOUT:     test %19, %9, %12, %11
# STDOUT:     release %12
# STDOUT:     yield %10, %11
# STDOUT:   }
# STDOUT:   release %4
# STDOUT:   %20: bool = eq %2, 1
# STDOUT:   %21: int64 = select %20, 0, %2
# STDOUT:   %22: bool = eq %21, 0
# STDOUT:   %23: bool = if %22 {
# STDOUT:     release %3
# STDOUT:     yield false
# STDOUT:   } {
# STDOUT:     %24: uint64[8] = make_unique %3
# STDOUT:     %25: uint64[8], %26: float64 = draw<0,0> @uniform %24
# STDOUT:     release %25
# STDOUT:     %27: bool = lt %26, float64{0.5}
# STDOUT:     yield %27
# STDOUT:   }
# STDOUT:   yield %23
# STDOUT: }
