"""A model whose loop and branch depend on its input. Try:

    scripts/msc run testdata/examples/model.py --grad 2
"""

import mindspore as ms
from mindspore import Parameter, Tensor, nn

ms.set_context(mode=ms.GRAPH_MODE)


class Growth(nn.Cell):
    """Compounds by `rate` until the amount reaches 100. Once it is past 10, each step pays a fee."""

    def __init__(self):
        super().__init__()
        self.fee = Parameter(Tensor(0.5, ms.float32), name="fee")

    def construct(self, rate):
        amount = rate
        while amount < 100:
            if amount < 10:
                amount = amount * rate
            else:
                amount = amount * rate - self.fee
        return amount


model = Growth()
model(Tensor(2.0, ms.float32))  # The last call names the entry and its arguments.
