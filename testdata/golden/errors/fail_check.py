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
