import os
import telnetlib
import mindspore as ms
from mindspore import nn, Tensr

try:
    import absent_but_optional
except ImportError:
    pass

os.remove("never runs")


def model(ms, x):
    return ms.anything(), nn.Dence(1, 1), nn.Dence, modle, os.fork(), x.data_ptr()


ms.obfuscate_ckpt()

# ARGS: check
# STDOUT: fail_check.py:2:8: error: no module named 'telnetlib'. Python has it, but msc does not
# STDOUT: import telnetlib
# STDOUT:        ^~~~~~~~~
# STDOUT: fail_check.py:4:27: error: 'mindspore' has no 'Tensr'. Did you mean: 'Tensor'?
# STDOUT: from mindspore import nn, Tensr
# STDOUT:                           ^~~~~
# STDOUT: fail_check.py:15:27: error: 'mindspore.nn' has no 'Dence'. Did you mean: 'Dense'?
# STDOUT:     return ms.anything(), nn.Dence(1, 1), nn.Dence, modle, os.fork(), x.data_ptr()
# STDOUT:                           ^~~~~~~~
# STDOUT: fail_check.py:15:53: error: name 'modle' is not defined. Did you mean: 'model'?
# STDOUT:     return ms.anything(), nn.Dence(1, 1), nn.Dence, modle, os.fork(), x.data_ptr()
# STDOUT:                                                     ^~~~~
# STDOUT: fail_check.py:15:60: error: 'os' has no 'fork'. Python has it, but msc does not
# STDOUT:     return ms.anything(), nn.Dence(1, 1), nn.Dence, modle, os.fork(), x.data_ptr()
# STDOUT:                                                            ^~~~~~~
# STDOUT: fail_check.py:18:1: error: 'mindspore' has no 'obfuscate_ckpt'. MindSpore has it, but msc does not
# STDOUT: ms.obfuscate_ckpt()
# STDOUT: ^~~~~~~~~~~~~~~~~
# STDOUT: fail_check.py:15:71: warning: if this is a Tensor, msc lacks its method 'data_ptr'
# STDOUT:     return ms.anything(), nn.Dence(1, 1), nn.Dence, modle, os.fork(), x.data_ptr()
# STDOUT:                                                                       ^~~~~~~~~~
# STDOUT: 6 missing in 1 file
# EXIT: 1
