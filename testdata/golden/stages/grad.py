# The derivative is a region, then ordinary operations, then simplified.
def bend(x):
    if x > 0:
        return x * x
    return -x
# ARGS: dump-ir --arg 3.0 --grad 1 --stage specialize --format text
# STDOUT: function bend(%0: float64) -> (float64) {
# STDOUT:   %1: float64, %2: float64 = grad<1> %0 (%3: float64) {
# STDOUT:     %4: bool = lt float64{0.0}, %3
# STDOUT:     %5: float64 = if %4 {
# STDOUT:       %6: float64 = neg %3
# STDOUT:       yield %6
# STDOUT:     } {
# STDOUT:       %7: float64 = mul %3, %3
# STDOUT:       yield %7
# STDOUT:     }
# STDOUT:     yield %5, float64{1.0}, %5
# STDOUT:   }
# STDOUT:   yield %2
# STDOUT: }
# ARGS: dump-ir --arg 3.0 --grad 1 --stage grad --format text
# STDOUT: function bend(%0: float64) -> (float64) {
# STDOUT:   %1: bool = lt float64{0.0}, %0
# STDOUT:   %2: float64 = if %1 {
# STDOUT:     yield float64{-1.0}
# STDOUT:   } {
# STDOUT:     %3: float64 = mul %0, float64{2.0}
# STDOUT:     yield %3
# STDOUT:   }
# STDOUT:   yield %2
# STDOUT: }
# ARGS: dump-ir --arg 3.0 --grad 1 --stage renormalize --format text
# STDOUT: function bend(%0: float64) -> (float64) {
# STDOUT:   %1: bool = lt float64{0.0}, %0
# STDOUT:   %2: float64 = if %1 {
# STDOUT:     yield float64{-1.0}
# STDOUT:   } {
# STDOUT:     %3: float64 = mul %0, float64{2.0}
# STDOUT:     yield %3
# STDOUT:   }
# STDOUT:   yield %2
# STDOUT: }
