import numpy as np

print(msc.grad(np.sin)(1.0))
# ARGS: run
# STDERR: fail_missing_import.py:3:7: error: NameError: name 'msc' is not defined. Did you forget to import 'msc'?
# STDERR: print(msc.grad(np.sin)(1.0))
# STDERR:       ^~~
# EXIT: 1
# ARGS: check
# STDOUT: fail_missing_import.py:3:7: error: name 'msc' is not defined. Did you forget to import 'msc'?
# STDOUT: print(msc.grad(np.sin)(1.0))
# STDOUT:       ^~~
# STDOUT: 1 missing in 1 file
# EXIT: 1
