"""Primitives for neural networks."""

from typing import Any

from _array.precision import in_float32
from mindspore._arguments import one_of
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function import convolution, normalization, pooling
from mindspore.ops.function.windows import Window, spatial
from mindspore.ops.primitive import REQUIRED, hint, passing, plain, primitive

Dense = plain("Dense", F.dense)
FastGeLU = FastGelu = plain("FastGeLU", F.fast_gelu)
HSigmoid = plain("HSigmoid", F.hardsigmoid)
HSwish = plain("HSwish", F.hardswish)
Mish = plain("Mish", F.mish)
PReLU = plain("PReLU", F.prelu)
ReLU = plain("ReLU", F.relu)
ReLU6 = plain("ReLU6", F.relu6)
SeLU = plain("SeLU", F.selu)
Sigmoid = plain("Sigmoid", F.sigmoid)
Softplus = plain("Softplus", F.softplus)
Softsign = plain("Softsign", F.softsign)
Tanh = plain("Tanh", F.tanh)
CeLU = passing("CeLU", F.celu, alpha=1.0)
Elu = passing("Elu", F.elu, alpha=1.0)
GeLU = Gelu = plain("GeLU", lambda x: F.gelu(x, "tanh"))
GLU = passing("GLU", F.glu, axis=-1)
HShrink = passing("HShrink", F.hardshrink, lambd=0.5)
LogSoftmax = passing("LogSoftmax", F.log_softmax, axis=-1)
Softmax = passing("Softmax", F.softmax, axis=-1)
SoftShrink = passing("SoftShrink", F.softshrink, lambd=0.5)

L2Normalize = passing("L2Normalize", F.l2_normalize, axis=0, epsilon=1e-4)
LRN = passing("LRN", F.lrn, depth_radius=5, bias=1.0, alpha=1.0, beta=0.5, norm_region="ACROSS_CHANNELS")
RmsNorm = passing("RmsNorm", F.rms_norm, epsilon=1e-6)
AdaptiveAvgPool2D = passing("AdaptiveAvgPool2D", F.adaptive_avg_pool2d, output_size=REQUIRED)


def rows_or_zeros(table: Tensor, indices: Tensor, offset: Any = 0) -> Tensor:
    """`table` holds the rows from `offset` on of a larger one, and any other row is zeros."""
    places = indices - offset
    is_held = (places >= 0) & (places < len(table))
    return F.where(is_held.reshape(places.shape + (1,) * (table.ndim - 1)), table[places * is_held], 0)


EmbeddingLookup = plain("EmbeddingLookup", rows_or_zeros)

BCEWithLogitsLoss = passing("BCEWithLogitsLoss", F.binary_cross_entropy_with_logits, reduction="mean")
BinaryCrossEntropy = passing("BinaryCrossEntropy", F.binary_cross_entropy, reduction="mean")
KLDivLoss = passing("KLDivLoss", F.kl_div, reduction="mean")
L2Loss = plain("L2Loss", in_float32(lambda x: F.reduce_sum(x * x) / 2))
SigmoidCrossEntropyWithLogits = plain(
    "SigmoidCrossEntropyWithLogits", lambda x, y: F.binary_cross_entropy_with_logits(x, y, reduction="none")
)
SmoothL1Loss = passing("SmoothL1Loss", F.smooth_l1_loss, beta=1.0, reduction="none")
SoftmaxCrossEntropyWithLogits = plain(
    "SoftmaxCrossEntropyWithLogits",
    in_float32(lambda x, y: (F.cross_entropy(x, y, reduction="none"), F.softmax(x) - y)),
)


@in_float32
def _nll_loss(self: Any, scores: Tensor, labels: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
    counted = labels != self.ignore_index
    total = F.reduce_sum(weight[labels * counted] * counted)
    return F.nll_loss(scores, labels, weight, self.ignore_index, self.reduction), total


NLLLoss = primitive("NLLLoss", _nll_loss, reduction="mean", ignore_index=-100)
MultiMarginLoss = primitive(
    "MultiMarginLoss",
    lambda self, x, y, weight=None: F.multi_margin_loss(x, y, self.p, self.margin, weight, self.reduction),
    p=1,
    margin=1.0,
    reduction="mean",
)
SoftMarginLoss = passing("SoftMarginLoss", F.soft_margin_loss, reduction="mean")
TripletMarginLoss = passing("TripletMarginLoss", F.triplet_margin_loss, p=2, swap=False, eps=1e-6, reduction="mean")


@in_float32
def _sparse_cross_entropy(self: Any, logits: Tensor, labels: Tensor) -> Tensor:
    if self.is_grad:
        return (F.softmax(logits) - F.one_hot(labels, logits.shape[1])) / len(logits)
    return F.cross_entropy(logits, labels)


SparseSoftmaxCrossEntropyWithLogits = primitive(
    "SparseSoftmaxCrossEntropyWithLogits", _sparse_cross_entropy, is_grad=False
)


def _channels_first(self: Any, compute: Function, *inputs: Tensor) -> Tensor:
    if self.data_format != "NHWC":
        return compute(*inputs)
    return F.movedim(compute(*[F.movedim(x, -1, 1) for x in inputs]), 1, -1)


def _convolve(self: Any, x: Tensor, weight: Tensor) -> Tensor:
    def compute(x: Tensor, weight: Tensor) -> Tensor:
        rank = weight.ndim - 2
        declared = (self.out_channel, weight.shape[1], *spatial(self.kernel_size, rank, "kernel_size"))
        if weight.shape != declared:
            raise ValueError(f"'out_channel' and 'kernel_size' need a weight of shape {declared}, not {weight.shape}")
        options = None, self.stride, self.pad_mode, self.pad, self.dilation, self.group
        return convolution.convolve(rank, x, weight, *options)

    one_of(self.mode, (1,), "mode")
    return _channels_first(self, compute, x, weight)


def _convolve_transposed(self: Any, x: Tensor, weight: Tensor, shape: Any) -> Tensor:
    one_of(self.mode, (1,), "mode")
    pad = self.pad_list if self.pad_list and any(self.pad_list) and self.pad_mode.lower() == "pad" else self.pad
    options = None, self.stride, self.pad_mode, pad, 0, self.dilation, self.group
    extents = shape[1:3] if self.data_format == "NHWC" else shape[2:]
    return _channels_first(self, lambda x, w: convolution.convolve_transposed(2, x, w, *options, extents), x, weight)


def _max_pool(self: Any, x: Tensor) -> Tensor:
    window = Window(2, self.kernel_size, self.strides)
    return _channels_first(self, lambda x: pooling.max_pool(x, window, self.pad_mode, 0, False, False), x)


def _avg_pool(self: Any, x: Tensor) -> Tensor:
    window = Window(2, self.kernel_size, self.strides)
    return _channels_first(self, lambda x: pooling.avg_pool(x, window, self.pad_mode, 0, False, False, None), x)


def _batch_norm(self: Any, x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, variance: Tensor) -> Any:
    """The further outputs are MindSpore's workspace, and hold nothing that programs may rely on."""
    options = mean, variance, scale, bias, self.is_training, self.momentum, self.epsilon
    return _channels_first(self, lambda x: F.batch_norm(x, *options), x), *[F.zeros_like(scale) for _ in range(4)]


def _layer_norm(self: Any, x: Tensor, gamma: Tensor, beta: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    if x.shape[self.begin_params_axis :] != gamma.shape:
        raise ValueError(f"weights of shape {gamma.shape} do not fit {x.shape} from axis {self.begin_params_axis}")
    axes = tuple(range(self.begin_norm_axis % x.ndim, x.ndim))
    result, mean, variance = normalization.standardized(x, axes, self.epsilon)
    return normalization.affine(result, gamma, beta, x), mean, variance


_KERNEL: dict[str, Any] = {"out_channel": REQUIRED, "kernel_size": REQUIRED}
_STEPS: dict[str, Any] = {"stride": 1, "dilation": 1, "group": 1, "data_format": "NCHW"}
_POOL: dict[str, Any] = {"kernel_size": 1, "strides": 1, "pad_mode": "valid", "data_format": "NCHW"}

BiasAdd = primitive(
    "BiasAdd", lambda self, x, bias: x + bias if self.data_format == "NHWC" else F.bias_add(x, bias), data_format="NCHW"
)
Conv2D = primitive("Conv2D", _convolve, **_KERNEL, mode=1, pad_mode="valid", pad=0, **_STEPS)
Conv3D = primitive("Conv3D", _convolve, **_KERNEL, mode=1, pad_mode="valid", pad=0, **_STEPS)
Conv2DTranspose = Conv2DBackpropInput = primitive(
    "Conv2DTranspose", _convolve_transposed, out_channel=hint(REQUIRED), kernel_size=hint(REQUIRED), pad_mode="valid",
    pad=0, pad_list=None, mode=1, **_STEPS,
)  # fmt: skip
MaxPool = primitive("MaxPool", _max_pool, **_POOL)
AvgPool = primitive("AvgPool", _avg_pool, **_POOL)
BatchNorm = primitive("BatchNorm", _batch_norm, is_training=False, epsilon=1e-5, momentum=0.1, data_format="NCHW")
LayerNorm = primitive("LayerNorm", _layer_norm, begin_norm_axis=1, begin_params_axis=1, epsilon=1e-7)
