def clip(x, top=1):
    return top if x > top else x  # Comments leave no trace.
# ARGS: dump-ir --stage parse --format text
# ARGS: dump-ir --stage parse
