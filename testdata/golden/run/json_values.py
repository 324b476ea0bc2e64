import mindspore


def odd(x):
    return x / 0, (x > 0, x.astype("int32")), {"plain": 1.5, 'a "key"': None}
# ARGS: run --arg "[-1.0, 0.0, 1.0]" --json
# STDOUT: {"entry": "odd", "value": [{"dtype": "float32", "shape": [3], "data": ["-inf", "nan", "inf"]}, [{"dtype": "bool", "shape": [3], "data": [false, false, true]}, {"dtype": "int32", "shape": [3], "data": [-1, 0, 1]}], {"plain": 1.5, "a \"key\"": null}], "grads": []}
# ARGS: run --arg "[-1.0, 0.0, 1.0]"
# STDOUT: value.0: [-inf  nan  inf]
# STDOUT: value.1.0: [False False  True]
# STDOUT: value.1.1: [-1  0  1]
# STDOUT: value.2.plain: 1.5
# STDOUT: value.2.a "key": None
