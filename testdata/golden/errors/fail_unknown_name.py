import mindspore as ms


def inner(x):
    total = x.sum()
    return totl * 2


@ms.jit
def outer(x):
    return inner(x) + 1


outer(ms.Tensor([1.0, 2.0]))
# ARGS: run
