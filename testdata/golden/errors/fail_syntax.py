def f(x):
    if x.sum() > 0
        return -x
# ARGS: run
# STDERR: fail_syntax.py:2:19: error: SyntaxError: expected ':'
# STDERR:     if x.sum() > 0
# STDERR:                   ^
# EXIT: 1
# ARGS: dump-ir --stage parse
# STDERR: fail_syntax.py:2:19: error: SyntaxError: expected ':'
# STDERR:     if x.sum() > 0
# STDERR:                   ^
# EXIT: 1
