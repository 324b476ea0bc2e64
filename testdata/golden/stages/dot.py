def double(x):
    return x + x
# ARGS: dump-ir --stage parse --format dot
# ARGS: dump-ir --stage specialize --format dot --arg 1.0
