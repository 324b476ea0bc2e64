from mindspore import ops

print(ops.ones((10**6, 10**6, 100)).asnumpy()[0, 0, 0])
# ARGS: run
# STDERR: fail_memory.py:3:7: error: MemoryError: cannot allocate 372529.0 GiB for a tensor
# STDERR: print(ops.ones((10**6, 10**6, 100)).asnumpy()[0, 0, 0])
# STDERR:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
