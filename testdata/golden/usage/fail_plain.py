import numpy as np


def clear(x, *, value):
    x[:] = value


def root(x):
    return np.sqrt(x - 2)


def logged(x):
    open("/dev/null").close()
    return x


def counted(x, calls=[]):
    calls.append(x)
    return x * len(calls)
# ARGS: run --entry clear --arg [1.0]
# STDERR: msc: error: clear(x) needs --arg value=VALUE
# EXIT: 2
# ARGS: run --entry clear --arg [1.0] --arg valeu=1
# STDERR: msc: error: --arg: clear has no parameter 'valeu'; it has x, value
# EXIT: 2
# ARGS: run --entry clear --arg [1.0] --arg x=1
# STDERR: msc: error: --arg gives 'x' twice
# EXIT: 2
# ARGS: run --entry clear --arg [1.0] --arg value=1 --hessian
# STDERR: msc: error: clear returns no number or array, so it has no derivative
# EXIT: 2
# ARGS: run --entry root --arg True --grad 1
# STDERR: msc: error: cannot differentiate by 'x', of type bool: see --wrt and --arg
# EXIT: 2
# ARGS: run --entry root --arg "{'a' 1}"
# STDERR: msc: error: --arg {'a' 1}: expected ':'
# EXIT: 2
# ARGS: run --entry root --arg 1.0 --check-nan
# STDERR: fail_plain.py:9:12: error: FloatingPointError: 'sqrt' made a NaN
# STDERR:     return np.sqrt(x - 2)
# STDERR:            ^~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run --entry logged --arg 1.0 --grad 1
# STDOUT: value: 1.0
# STDOUT: grad 1: 1.0
# STDERR: fail_plain.py:13: CompileWarning: this function runs uncompiled, and so slowly, because the operating system is called
# ARGS: run --entry logged --arg 1.0 --strict
# STDERR: fail_plain.py:13:5: error: RuntimeError: this function cannot be compiled, because the operating system is called
# STDERR:     open("/dev/null").close()
# STDERR:     ^~~~~~~~~~~~~~~~~
# EXIT: 1
# ARGS: dump-ir --entry root --arg 1.0 --stage grad --grad 1 --hessian
# STDERR: msc: error: dump-ir shows one derivative: choose --grad, --jacobian or --hessian
# EXIT: 2
# ARGS: run --entry root --arg int8:300
# STDERR: msc: error: --arg int8:300: int8 cannot hold it
# EXIT: 2
# ARGS: run --entry root --arg 1j --grad 1
# STDERR: msc: error: --grad needs a real value, and root gives a complex one: see --jacobian
# EXIT: 2
# ARGS: run --entry np.float64
# STDERR: msc: error: --entry: 'np.float64' is a class: make an instance in the script, and name it or its method
# EXIT: 2
# ARGS: check-grad --entry counted --arg 1.0
# STDERR: msc: error: counted gives another result on each call: fix its random numbers and its state
# EXIT: 2
