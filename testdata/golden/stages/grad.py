# The derivative is a region, then ordinary operations, then simplified.
def bend(x):
    if x > 0:
        return x * x
    return -x
# ARGS: dump-ir --arg 3.0 --grad 1 --stage specialize --format text
# ARGS: dump-ir --arg 3.0 --grad 1 --stage grad --format text
# ARGS: dump-ir --arg 3.0 --grad 1 --stage renormalize --format text
