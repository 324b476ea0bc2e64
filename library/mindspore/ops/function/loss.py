"""Loss functions. A term whose weight or probability is zero adds nothing, even if its score is infinite."""

import math
from typing import Any

import _msc
from _array.dtypes import FLOAT16
from _array.indexing import positions
from _array.manipulation import moveaxis as movedim
from _array.precision import in_float32
from _msc import mul0, select
from mindspore._arguments import one_of
from mindspore.common.tensor import Tensor
from mindspore.ops.function.activation import log_softmax, logsigmoid, relu
from mindspore.ops.function.elementwise import clamp, logaddexp, to_float, xlogy
from mindspore.ops.function.indexing import gather_elements
from mindspore.ops.function.products import cosine_similarity
from mindspore.ops.function.reduction import mean, vector_norm
from mindspore.ops.function.shaping import pad


def reduced(loss: Tensor, reduction: str) -> Tensor:
    if one_of(reduction, ("mean", "sum", "none"), "reduction") == "none":
        return loss
    return mean(loss) if reduction == "mean" else _msc.sum(loss)


def _weighted(loss: Tensor, weight: Tensor | None) -> Tensor:
    return loss if weight is None else mul0(weight, loss)


@in_float32
def mse_loss(input: Tensor, target: Tensor, reduction: str = "mean") -> Tensor:
    error = to_float(input - target)
    return reduced(error * error, reduction)


@in_float32
def l1_loss(input: Tensor, target: Tensor, reduction: str = "mean") -> Tensor:
    return reduced(_msc.abs(to_float(input - target)), reduction)


@in_float32
def huber_loss(input: Tensor, target: Tensor, reduction: str = "mean", delta: float = 1.0) -> Tensor:
    error = input - target
    size = _msc.abs(error)
    return reduced(select(size < delta, 0.5 * error * error, delta * (size - 0.5 * delta)), reduction)


@in_float32
def smooth_l1_loss(input: Tensor, target: Tensor, beta: float = 1.0, reduction: str = "none") -> Tensor:
    return huber_loss(input, target, reduction, beta) / beta if beta else l1_loss(input, target, reduction)


@in_float32
def nll_loss(
    inputs: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    ignore_index: int | None = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    x = movedim(inputs, 1, -1) if inputs.ndim > 2 else inputs
    if target._code >= FLOAT16:
        raise TypeError(f"class indices must be integers, but are {target.dtype}")
    if target.ndim == x.ndim and target.shape[-1] == 1:
        target = target[..., 0]
    if target.shape != x.shape[:-1]:
        raise ValueError(f"targets of shape {target.shape} do not fit scores of shape {inputs.shape}")
    counted = target == target if ignore_index is None else target != ignore_index
    classes = x.shape[-1]
    in_range = ((target >= 0) & (target < classes)) | ~counted
    _msc.require(in_range.all(), "ValueError", "a target is not the index of a class")

    # A comparison fuses with the softmax around it, in both directions, where a gather would not.
    chosen = (positions(x, -1) == target[..., None]) & counted[..., None]
    x = _weighted(x, weight)
    loss = -_msc.sum(select(chosen, x, 0), -1)
    if label_smoothing:
        loss = (1 - label_smoothing) * loss - select(counted, _msc.sum(x, -1), 0) * (label_smoothing / classes)
    if reduction != "mean":
        return reduced(loss, reduction)
    total = _msc.sum(_msc.cast(counted, x._code) if weight is None else select(chosen, weight, 0))
    return _msc.sum(loss) / total


@in_float32
def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    axis = min(input.ndim - 1, 1)
    scores = log_softmax(input, axis)
    if target._code < FLOAT16:
        return nll_loss(scores, target, weight, ignore_index, reduction, label_smoothing)
    if target.shape != input.shape:
        raise ValueError(f"probabilities of shape {target.shape} do not fit scores of shape {input.shape}")
    if label_smoothing:
        target = target * (1 - label_smoothing) + label_smoothing / input.shape[axis]
    return reduced(-_msc.sum(_weighted(movedim(mul0(target, scores), axis, -1), weight), -1), reduction)


@in_float32
def binary_cross_entropy(logits: Tensor, labels: Tensor, weight: Any = None, reduction: str = "mean") -> Tensor:
    is_small = logits < 0.5
    log_rest = select(is_small, _msc.log1p(1e-12 - select(is_small, logits, 0)), _msc.log(1 - logits + 1e-12))
    loss = -(labels * _msc.log(logits + 1e-12) + (1 - labels) * log_rest)
    return reduced(_weighted(loss, weight), reduction)


@in_float32
def binary_cross_entropy_with_logits(
    input: Tensor, target: Tensor, weight: Any = None, pos_weight: Any = None, reduction: str = "mean"
) -> Tensor:
    loss = -(mul0(_weighted(target, pos_weight), logsigmoid(input)) + mul0(1 - target, logsigmoid(-input)))
    return reduced(_weighted(loss, weight), reduction)


@in_float32
def kl_div(logits: Tensor, labels: Tensor, reduction: str = "mean") -> Tensor:
    loss = labels * (_msc.log(select(labels > 0, labels, 1)) - select(labels > 0, logits, 0))
    return _msc.sum(loss) / len(loss) if reduction == "batchmean" else reduced(loss, reduction)


@in_float32
def soft_margin_loss(input: Tensor, target: Tensor, reduction: str = "mean") -> Tensor:
    return reduced(-logsigmoid(input * target), reduction)


@in_float32
def multilabel_soft_margin_loss(input: Tensor, target: Tensor, weight: Any = None, reduction: str = "mean") -> Tensor:
    return reduced(mean(binary_cross_entropy_with_logits(input, target, weight, None, "none"), -1), reduction)


@in_float32
def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: str = "mean"
) -> Tensor:
    return reduced(relu(margin - target * (input1 - input2)), reduction)


@in_float32
def hinge_embedding_loss(inputs: Tensor, targets: Tensor, margin: float = 1.0, reduction: str = "mean") -> Tensor:
    return reduced(select(targets != 1, relu(margin - inputs), 0) + select(targets != -1, inputs, 0), reduction)


@in_float32
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: str = "mean"
) -> Tensor:
    cosine = cosine_similarity(input1, input2, 1)
    return reduced(select(target == 1, 1 - cosine, select(target == -1, relu(cosine - margin), 0)), reduction)


@in_float32
def multi_margin_loss(
    input: Tensor, target: Tensor, p: int = 1, margin: float = 1, weight: Any = None, reduction: str = "mean"
) -> Tensor:
    excess = relu(margin - gather_elements(input, 1, target[:, None]) + input) ** p
    loss = mean(select(positions(input, 1) == target[:, None], 0, excess), 1)
    return reduced(loss if weight is None else loss * weight[target], reduction)


@in_float32
def multilabel_margin_loss(input: Tensor, target: Tensor, reduction: str = "mean") -> Tensor:
    """Each row of `target` lists classes, up to its first negative entry."""
    listed = _msc.cumsum((target < 0).int(), -1) == 0
    is_target = ((target[..., None] == positions(input, -1)) & listed[..., None]).any(-2)
    excess = relu(1 - gather_elements(input, -1, _msc.max(target, 0))[..., None] + input[..., None, :])
    counted = listed[..., None] & ~is_target[..., None, :]
    return reduced(_msc.sum(select(counted, excess, 0), (-2, -1)) / input.shape[-1], reduction)


@in_float32
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: Any = 1.0,
    p: int = 2,
    eps: float = 1e-06,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    far = vector_norm(anchor - negative + eps, p, 1)
    if swap:
        far = _msc.min(far, vector_norm(positive - negative + eps, p, 1))
    return reduced(relu(vector_norm(anchor - positive + eps, p, 1) - far + margin), reduction)


@in_float32
def gaussian_nll_loss(
    x: Tensor, target: Tensor, var: Tensor, full: bool = False, eps: float = 1e-06, reduction: str = "mean"
) -> Tensor:
    var = clamp(var[..., None] if var.ndim == x.ndim - 1 else var, eps)
    error = x - target
    return reduced(0.5 * (_msc.log(var) + error / var * error + full * math.log(2 * math.pi)), reduction)


@in_float32
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    eps: float = 1e-08,
    reduction: str = "mean",
) -> Tensor:
    loss = _msc.exp(input) - mul0(target, input) if log_input else input - mul0(target, _msc.log(input + eps))
    if full:
        count = select(target > 1, target, 1)
        loss = loss + select(target > 1, xlogy(count, count) - count + 0.5 * _msc.log(2 * math.pi * count), 0)
    return reduced(loss, reduction)


@in_float32
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Any,
    target_lengths: Any,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> tuple[Tensor, Tensor]:
    """The loss, and the forward variables over the targets with a blank around each."""
    impossible = -1e30  # Not infinite, so that gradients stay finite.
    log_probs = _msc.max(log_probs, impossible)
    frames, lengths = Tensor(input_lengths), Tensor(target_lengths).long()
    batch, states = len(targets), 2 * targets.shape[1] + 1
    labels = _msc.full(Tensor, (batch, states), blank, lengths._code)
    labels[:, 1::2] = select(positions(targets, 1) < lengths[:, None], targets, blank)
    skips = (labels != blank) & (labels != pad(labels, (2, -2), value=blank))

    alpha = _msc.full(Tensor, (batch, states), impossible, log_probs._code)
    alpha[:, 0] = 0
    history = _msc.full(Tensor, (batch, len(log_probs), states), 0, log_probs._code)
    for t in range(len(log_probs)):
        jump = select(skips, pad(alpha, (2, -2), value=impossible), impossible)
        reached = logaddexp(logaddexp(alpha, pad(alpha, (1, -1), value=impossible)), jump)
        alpha = select((frames > t)[:, None], reached + gather_elements(log_probs[t], 1, labels), alpha)
        history[:, t] = alpha
    last = 2 * lengths[:, None] - positions(alpha, 1)
    loss = -select((last == 0) | (last == 1), alpha, impossible).logsumexp(1)
    loss = select(loss > -impossible / 2, 0 if zero_infinity else math.inf, loss)
    return reduced(loss / _msc.max(lengths, 1) if reduction == "mean" else loss, reduction), history
