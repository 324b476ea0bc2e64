import sys

if sys.argv[1] == "module":
    import telnetlib
if sys.argv[1] == "attribute":
    import mindspore

    mindspore.obfuscate_ckpt
from mindspore import Tensr

# ARGS: run -- module
# ARGS: run -- attribute
# ARGS: run -- misspelt
