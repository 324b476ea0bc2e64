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
