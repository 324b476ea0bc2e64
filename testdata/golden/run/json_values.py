def odd(x):
    return x / 0, (x > 0, x.astype("int32")), {"plain": 1.5, 'a "key"': None}
# ARGS: run --arg "[-1.0, 0.0, 1.0]" --json
# ARGS: run --arg "[-1.0, 0.0, 1.0]"
