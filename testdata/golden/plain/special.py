"""The derivatives of a special function are the same primitive, at higher orders."""

from scipy import special


def share(shape, x):
    return special.gammainc(shape, x)

# ARGS: dump-ir --stage grad --format text --arg 2.0 --arg 1.5 --grad 2
# STDOUT: function share(%0: float64, %1: float64) -> (float64) {
# STDOUT:   %2: float64 = special<2,0> @gammainc %0, %1
# STDOUT:   yield %2
# STDOUT: }
