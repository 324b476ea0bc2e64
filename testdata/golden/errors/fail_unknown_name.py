import mindspore as ms


def inner(x):
    total = x.sum()
    return totl * 2


@ms.jit
def outer(x):
    return inner(x) + 1


outer(ms.Tensor([1.0, 2.0]))
# ARGS: run
# STDERR: fail_unknown_name.py:6:12: error: NameError: name 'totl' is not defined. Did you mean: 'total'?
# STDERR:     return totl * 2
# STDERR:            ^~~~
# STDERR: fail_unknown_name.py:11:12: note: in 'inner', called from here
# STDERR: fail_unknown_name.py:14:1: note: in 'outer', called from here
# EXIT: 1
