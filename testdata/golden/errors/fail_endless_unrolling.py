import mindspore as ms


@ms.jit
def nest(x):
    chain = (x, None)
    while chain is not None:
        chain = (chain[0] * 2, chain)
    return x


nest(ms.Tensor(1.0))
# ARGS: run
# STDERR: fail_endless_unrolling.py:7:5: error: RuntimeError: this loop has no end in sight, and unrolling it passes the limit of 100000 operations
# STDERR:     while chain is not None:
# STDERR:     ^~~~~~~~~~~~~~~~~~~~~~~~
# STDERR: fail_endless_unrolling.py:12:1: note: in 'nest', called from here
# EXIT: 1
