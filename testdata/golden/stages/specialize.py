# What is known disappears: the Python loop, the dictionary and the call. What depends on x stays.
def shrink(x):
    settings = {"factor": 0.5}
    for _ in (1, 2):
        x = scale(x, settings["factor"])
    while x > 1:
        x = x - 1
    return x


def scale(x, factor):
    return x * factor
# ARGS: dump-ir --entry shrink --arg 9.0 --stage specialize --format text
# STDOUT: function shrink(%0: float64) -> (float64) {
# STDOUT:   %1: float64 = mul %0, float64{0.5}
# STDOUT:   %2: float64 = mul %1, float64{0.5}
# STDOUT:   %3: float64 = loop %2 (%4: float64) {
# STDOUT:     %5: bool = lt float64{1.0}, %4
# STDOUT:     test %5, %4
# STDOUT:     %6: float64 = sub %4, float64{1.0}
# STDOUT:     yield %6
# STDOUT:   }
# STDOUT:   yield %3
# STDOUT: }
