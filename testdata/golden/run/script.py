import sys

import mindspore as ms

ms.set_context(device_target="Ascend")
ms.set_context(device_target="Ascend")
print(__name__, sys.argv)
sys.exit()
# ARGS: run -- --grad "two words"
# STDOUT: __main__ ['script.py', '--grad', 'two words']
# STDERR: msc: note: device_target="Ascend" is not available; running on the CPU
# ARGS: run --device cpu
# STDOUT: __main__ ['script.py']
