"""Loss functions as Cells."""

from typing import Any

from _array.precision import in_float32, widened
from mindspore._arguments import one_of
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.stateless import Stateless
from mindspore.ops import function as F
from mindspore.ops.function.elementwise import to_float
from mindspore.ops.function.loss import reduced


class LossBase(Cell):
    def __init__(self, reduction: str = "mean") -> None:
        self.reduction = one_of(reduction, ("mean", "sum", "none"), "reduction")

    def get_axis(self, x: Tensor) -> tuple[int, ...]:
        return tuple(range(x.ndim))

    def get_loss(self, x: Tensor, weights: Any = 1.0) -> Tensor:
        return reduced(widened(to_float(x)) * weights, self.reduction).astype(x.dtype)


class _Loss(Stateless, LossBase):
    pass


def _loss(name: str, function: Function, /, **defaults: Any) -> Any:
    """The class of a Cell that calls `function` with its inputs, and its settings by name."""

    def construct(self: _Loss, *inputs: Any) -> Any:
        return function(*inputs, **{setting: getattr(self, setting) for setting in defaults})

    return type(name, (_Loss,), {"construct": construct, "_defaults": defaults, "__module__": "mindspore.nn"})


def _softmax_cross_entropy(logits: Tensor, labels: Tensor, sparse: bool, reduction: str) -> Tensor:
    return F.cross_entropy(logits, labels if sparse else labels.astype(logits.dtype), reduction=reduction)


@in_float32
def _dice(logits: Tensor, label: Tensor, smooth: float) -> Tensor:
    return 1 - 2 * (logits * label).sum() / ((logits * logits).sum() + (label * label).sum() + smooth)


def _triplet(
    x: Tensor, positive: Tensor, negative: Tensor, distance_function: Any, swap: bool, reduction: str, margin: float
) -> Tensor:
    distance = distance_function or (lambda a, b: F.vector_norm(a - b, 2, 1))
    far = F.minimum(distance(x, negative), distance(positive, negative)) if swap else distance(x, negative)
    return reduced(F.relu(distance(x, positive) - far + margin), reduction)


@in_float32
def _root_mean_square(logits: Tensor, label: Tensor) -> Tensor:
    error = logits - label
    return F.vector_norm(error / error.size**0.5)


class TripletMarginLoss(_Loss, p=2, swap=False, eps=1e-6, reduction="mean", margin=1.0):
    def construct(self, x: Tensor, positive: Tensor, negative: Tensor, margin: Any = 1.0) -> Tensor:
        margin = margin if self.margin == 1 else self.margin
        return F.triplet_margin_loss(x, positive, negative, margin, self.p, self.eps, self.swap, self.reduction)


def _ctc(*inputs: Any, **settings: Any) -> Tensor:
    return F.ctc_loss(*inputs, **settings)[0]


BCELoss = _loss("BCELoss", F.binary_cross_entropy, weight=None, reduction="mean")
BCEWithLogitsLoss = _loss(
    "BCEWithLogitsLoss", F.binary_cross_entropy_with_logits, reduction="mean", weight=None, pos_weight=None
)
CosineEmbeddingLoss = _loss("CosineEmbeddingLoss", F.cosine_embedding_loss, margin=0.0, reduction="mean")
CrossEntropyLoss = _loss(
    "CrossEntropyLoss", F.cross_entropy, weight=None, ignore_index=-100, reduction="mean", label_smoothing=0.0
)
CTCLoss = _loss("CTCLoss", _ctc, blank=0, reduction="mean", zero_infinity=False)
DiceLoss = _loss("DiceLoss", _dice, smooth=1e-5)
GaussianNLLLoss = _loss("GaussianNLLLoss", F.gaussian_nll_loss, full=False, eps=1e-6, reduction="mean")
HingeEmbeddingLoss = _loss("HingeEmbeddingLoss", F.hinge_embedding_loss, margin=1.0, reduction="mean")
HuberLoss = _loss("HuberLoss", F.huber_loss, reduction="mean", delta=1.0)
KLDivLoss = _loss("KLDivLoss", F.kl_div, reduction="mean")
L1Loss = _loss("L1Loss", F.l1_loss, reduction="mean")
MAELoss = _loss("MAELoss", F.l1_loss, reduction="mean")
MarginRankingLoss = _loss("MarginRankingLoss", F.margin_ranking_loss, margin=0.0, reduction="mean")
MSELoss = _loss("MSELoss", F.mse_loss, reduction="mean")
MultiLabelSoftMarginLoss = _loss(
    "MultiLabelSoftMarginLoss", F.multilabel_soft_margin_loss, weight=None, reduction="mean"
)
MultiMarginLoss = _loss("MultiMarginLoss", F.multi_margin_loss, p=1, margin=1.0, reduction="mean", weight=None)
NLLLoss = _loss("NLLLoss", F.nll_loss, weight=None, ignore_index=-100, reduction="mean")
PoissonNLLLoss = _loss("PoissonNLLLoss", F.poisson_nll_loss, log_input=True, full=False, eps=1e-8, reduction="mean")
RMSELoss = _loss("RMSELoss", _root_mean_square)
SmoothL1Loss = _loss("SmoothL1Loss", F.smooth_l1_loss, beta=1.0, reduction="none")
SoftMarginLoss = _loss("SoftMarginLoss", F.soft_margin_loss, reduction="mean")
SoftmaxCrossEntropyWithLogits = _loss(
    "SoftmaxCrossEntropyWithLogits", _softmax_cross_entropy, sparse=False, reduction="none"
)
TripletMarginWithDistanceLoss = _loss(
    "TripletMarginWithDistanceLoss", _triplet, distance_function=None, swap=False, reduction="mean", margin=1.0
)
