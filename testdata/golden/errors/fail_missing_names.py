import sys

if sys.argv[1] == "module":
    import telnetlib
if sys.argv[1] == "attribute":
    import mindspore

    mindspore.obfuscate_ckpt
from mindspore import Tensr

# ARGS: run -- module
# STDERR: fail_missing_names.py:4:5: error: ModuleNotFoundError: No module named 'telnetlib'. Python has it, but msc does not
# STDERR:     import telnetlib
# STDERR:     ^~~~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run -- attribute
# STDERR: fail_missing_names.py:8:5: error: AttributeError: module 'mindspore' has no attribute 'obfuscate_ckpt'. MindSpore has it, but msc does not
# STDERR:     mindspore.obfuscate_ckpt
# STDERR:     ^~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run -- misspelt
# STDERR: fail_missing_names.py:9:1: error: ImportError: cannot import name 'Tensr' from 'mindspore'. Did you mean: 'Tensor'?
# STDERR: from mindspore import Tensr
# STDERR: ^~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
