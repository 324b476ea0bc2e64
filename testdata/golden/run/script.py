import sys

import mindspore as ms

ms.set_context(device_target="GPU")
ms.set_context(device_target="GPU")
print(__name__, sys.argv)
sys.exit()
# ARGS: run -- --grad "two words"
# ARGS: run --device cpu
