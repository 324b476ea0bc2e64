def describe(x):
    match x:
        case 0:
            return "zero"


print("before")
describe(0)
# ARGS: run
# STDOUT: before
# STDERR: fail_unsupported.py:2:5: error: NotImplementedError: msc does not support `match`
# STDERR:     match x:
# STDERR:     ^~~~~~~~
# STDERR: fail_unsupported.py:8:1: note: in 'describe', called from here
# EXIT: 1
