import sys

from mindspore import ops

if sys.argv[1] == "list":
    zeros = [0] * 10**13
print(ops.ones((10**6, 10**6, 100)).asnumpy()[0, 0, 0])
# ARGS: run -- list
# STDERR: fail_memory.py:6:13: error: MemoryError
# STDERR:     zeros = [0] * 10**13
# STDERR:             ^~~~~~~~~~~~
# EXIT: 1
# ARGS: run -- tensor
# STDERR: fail_memory.py:7:7: error: MemoryError: cannot allocate 372529.0 GiB for an array
# STDERR: print(ops.ones((10**6, 10**6, 100)).asnumpy()[0, 0, 0])
# STDERR:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
