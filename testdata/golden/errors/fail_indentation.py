def f(x):
    y = x + 1
      return y
# ARGS: run
# STDERR: fail_indentation.py:3:7: error: IndentationError: unexpected indent
# STDERR:       return y
# STDERR:       ^~~~~~
# EXIT: 1
