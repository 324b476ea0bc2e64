import sys

from mindspore import ops

if sys.argv[1] == "list":
    zeros = [0] * 10**13
print(ops.ones((10**6, 10**6, 100)).asnumpy()[0, 0, 0])
# ARGS: run -- list
# ARGS: run -- tensor
