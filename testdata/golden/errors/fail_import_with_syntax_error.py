print("before")
import fail_syntax
# ARGS: run
# STDOUT: before
# STDERR: fail_syntax.py:2:19: error: SyntaxError: expected ':'
# STDERR:     if x.sum() > 0
# STDERR:                   ^
# STDERR: fail_import_with_syntax_error.py:2:1: note: imported from here
# EXIT: 1
