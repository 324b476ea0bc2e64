# The entry is the outermost Cell called last, with the arguments of that call.
from mindspore import Parameter, Tensor, nn


class Scale(nn.Cell):
    def __init__(self, factor):
        super().__init__()
        self.factor = Parameter(Tensor(factor))

    def construct(self, x):
        return self.factor * x


class Net(nn.Cell):
    def __init__(self):
        super().__init__()
        self.inner = Scale(3.0)

    def construct(self, x, y):
        return self.inner(x) * x * y


net = Net()
net(Tensor(1.0), Tensor(1.0))
print("last:", net(Tensor(2.0), Tensor(5.0)))
# ARGS: run --grad 2
# STDOUT: last: 60.0
# STDOUT: value: 60.0
# STDOUT: grad 1: 60.0
# STDOUT: grad 2: 30.0
# ARGS: run --grad 1 --arg 1.0 --arg 2.0 --wrt y --wrt 0
# STDOUT: last: 60.0
# STDOUT: value: 6.0
# STDOUT: grad 1.0: 3.0
# STDOUT: grad 1.1: 12.0
# ARGS: run --grad 1 --wrt inner.factor
# STDOUT: last: 60.0
# STDOUT: value: 60.0
# STDOUT: grad 1: 20.0
# ARGS: run --entry net.inner --arg 4.0 --json
# STDOUT: {"entry": "net.inner", "value": {"dtype": "float32", "shape": [], "data": [12.0]}, "grads": []}
# STDERR: last: 60.0
