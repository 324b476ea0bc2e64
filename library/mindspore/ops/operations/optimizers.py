"""Primitives that take one step of an optimizer, and write the weight and its state in place."""

from typing import Any

import _msc
from _array.precision import in_float32, widened
from mindspore._typing import Function, Operand
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.primitive import REQUIRED, hint, plain, primitive


def _writes(*places: int) -> Function:
    """Marks a step that writes these of its arguments. Half precision steps in float32, and is rounded once."""

    def decorate(step: Function) -> Function:
        def widely(*args: Any) -> Any:
            wide = [widened(x) for x in args]
            result = step(*wide)
            written = {wide[k]: F.assign(args[k], wide[k]) for k in places if wide[k] is not args[k]}
            if not written:
                return result
            if isinstance(result, tuple):
                return tuple([written.get(x, x) for x in result])
            return written.get(result, result)

        return widely

    return decorate


def average(mean: Tensor, value: Tensor, decay: Operand) -> Tensor:
    return F.assign(mean, mean * decay + value * (1 - decay))


def _shrunk(x: Tensor, rate: Operand, l1: Operand, l2: Operand) -> Tensor:
    """The proximal step of L1 and L2 penalties."""
    return F.sign(x) * F.maximum(F.abs(x) - rate * l1, 0) / (1 + rate * l2)


@_writes(1, 2)
def _momentum(self: Any, var: Tensor, velocity: Tensor, lr: Any, grad: Tensor, momentum: Any) -> Tensor:
    F.assign(velocity, velocity * momentum + grad)
    return F.assign_sub(var, lr * (grad + velocity * momentum if self.use_nesterov else velocity))


@_writes(1, 2)
def _keras_momentum(self: Any, var: Tensor, accum: Tensor, lr: Any, grad: Tensor, momentum: Any) -> Any:
    F.assign(accum, accum * momentum - grad * lr)
    return F.assign_add(var, accum * momentum - grad * lr if self.use_nesterov else accum), accum


@_writes(1, 4, 6)
def _sgd(self: Any, var: Tensor, grad: Tensor, lr: Tensor, accum: Tensor, momentum: Tensor, stat: Tensor) -> Tensor:
    """`stat` is positive before the first step."""
    grad = grad + var * self.weight_decay
    velocity = F.where(stat > 0, grad, accum * momentum + grad * (1 - self.dampening))
    F.assign(accum, F.where(momentum > 0, velocity, accum))
    F.assign(stat, F.where((momentum > 0) & (stat > 0), 0, stat))
    return F.assign_sub(var, lr * F.where(momentum > 0, grad + accum * momentum if self.nesterov else accum, grad))


@_writes(1, 2)
def _adam_step(self: Any, m: Tensor, v: Tensor, *inputs: Any) -> Tensor:
    power1, power2, lr, beta1, beta2, epsilon, grad = inputs
    average(m, grad, beta1)
    average(v, grad * grad, beta2)
    direction = m * beta1 + grad * (1 - beta1) if self.use_nesterov else m
    return -lr * (1 - power2) ** 0.5 / (1 - power1) * direction / (F.sqrt(v) + epsilon)


def _adam_delta(self: Any, m: Tensor, *inputs: Any) -> Tensor:
    return _adam_step(self, m, *inputs).astype(m.dtype)


@_writes(1, 2, 3)
def _adam(self: Any, var: Tensor, m: Tensor, v: Tensor, *inputs: Any) -> Any:
    return F.assign_add(var, _adam_step(self, m, v, *inputs)), m, v


@_writes(0, 1, 2)
def _adam_weight_decay(var: Tensor, m: Tensor, v: Tensor, *inputs: Any) -> Any:
    lr, beta1, beta2, epsilon, decay, grad = inputs
    step = average(m, grad, beta1) / (F.sqrt(average(v, grad * grad, beta2)) + epsilon)
    return F.assign_sub(var, lr * (step + decay * var)), m, v


@_writes(0, 1, 2, 3)
def _amsgrad(var: Tensor, m: Tensor, v: Tensor, peak: Tensor, *inputs: Any) -> Any:
    power1, power2, lr, beta1, beta2, epsilon, grad = inputs
    F.assign(peak, F.maximum(peak, average(v, grad * grad, beta2)))
    rate = lr * (1 - power2) ** 0.5 / (1 - power1)
    return F.assign_sub(var, rate * average(m, grad, beta1) / (F.sqrt(peak) + epsilon)), m, v, peak


@_writes(0, 1, 2)
def adamax_step(var: Tensor, m: Tensor, v: Tensor, *inputs: Any) -> Any:
    power1, lr, beta1, beta2, epsilon, grad = inputs
    F.assign(v, F.maximum(v * beta2, F.abs(grad)))
    return F.assign_sub(var, lr / (1 - power1) * average(m, grad, beta1) / (v + epsilon)), m, v


@_writes(0, 1, 2)
def adadelta_step(var: Tensor, accum: Tensor, steps: Tensor, lr: Any, rho: Any, epsilon: Any, grad: Tensor) -> Any:
    step = F.sqrt(steps + epsilon) / F.sqrt(average(accum, grad * grad, rho) + epsilon) * grad
    average(steps, step * step, rho)
    return F.assign_sub(var, lr * step), accum, steps


@_writes(1, 2)
def _adagrad(self: Any, var: Tensor, accum: Tensor, lr: Any, grad: Tensor) -> Any:
    if self.update_slots:
        F.assign_add(accum, grad * grad)
    return F.assign_sub(var, lr * grad / (F.sqrt(accum) + getattr(self, "epsilon", 0))), accum


@_writes(0, 1, 2)
def _adagrad_dual(var: Tensor, total: Tensor, squares: Tensor, grad: Tensor, *inputs: Any) -> Tensor:
    lr, l1, l2, step = inputs
    F.assign_add(total, grad)
    F.assign_add(squares, grad * grad)
    pull = F.sign(total) * F.maximum(F.abs(total) - l1 * step, 0)
    return F.assign(var, -lr * pull / (l2 * step * lr + F.sqrt(squares)))


@_writes(0, 1)
def proximal_adagrad_step(var: Tensor, accum: Tensor, lr: Any, l1: Any, l2: Any, grad: Tensor) -> Any:
    rate = lr / F.sqrt(F.assign_add(accum, grad * grad))
    return F.assign(var, _shrunk(var - rate * grad, rate, l1, l2)), accum


@_writes(0)
def _proximal_descent(var: Tensor, alpha: Any, l1: Any, l2: Any, delta: Tensor) -> Tensor:
    return F.assign(var, _shrunk(var - alpha * delta, alpha, l1, l2))


@_writes(0, 1, 2)
def ftrl_step(var: Tensor, accum: Tensor, linear: Tensor, grad: Tensor, *inputs: Any) -> Tensor:
    lr, l1, l2, lr_power = inputs
    before = accum**-lr_power
    after = F.assign_add(accum, grad * grad) ** -lr_power
    F.assign_add(linear, grad - (after - before) / lr * var)
    return F.assign(var, (F.clamp(linear, -l1, l1) - linear) / (after / lr + 2 * l2))


@_writes(0, 1, 2)
def _rmsprop(var: Tensor, squares: Tensor, moment: Tensor, lr: Any, grad: Tensor, *inputs: Any) -> Tensor:
    decay, momentum, epsilon = inputs
    step = lr * grad / F.sqrt(average(squares, grad * grad, decay) + epsilon)
    return F.assign_sub(var, F.assign(moment, moment * momentum + step))


@_writes(0, 1, 2, 3)
def _centred_rmsprop(var: Tensor, mean: Tensor, squares: Tensor, moment: Tensor, grad: Tensor, *inputs: Any) -> Tensor:
    lr, decay, momentum, epsilon = inputs
    variance = average(squares, grad * grad, decay) - average(mean, grad, decay) ** 2
    return F.assign_sub(var, F.assign(moment, moment * momentum + lr * grad / F.sqrt(variance + epsilon)))


@_writes(0, 1)
def _add_sign(var: Tensor, m: Tensor, lr: Any, alpha: Any, sign_decay: Any, beta: Any, grad: Tensor) -> Any:
    agreement = F.sign(grad) * F.sign(average(m, grad, beta))
    return F.assign_sub(var, lr * (alpha + sign_decay * agreement) * grad), m


@_writes(0, 1)
def _power_sign(var: Tensor, m: Tensor, lr: Any, logbase: Any, sign_decay: Any, beta: Any, grad: Tensor) -> Any:
    agreement = F.sign(grad) * F.sign(average(m, grad, beta))
    return F.assign_sub(var, lr * F.exp(logbase * sign_decay * agreement) * grad), m


@in_float32
def _lars(self: Any, weight: Tensor, grad: Tensor, weight_squares: Tensor, grad_squares: Tensor, *inputs: Any) -> Any:
    decay, lr = inputs
    weight_norm = F.sqrt(weight_squares)
    trust = self.hyperpara * weight_norm / (F.sqrt(grad_squares) + decay * weight_norm + self.epsilon)
    return (grad + decay * weight) * (F.minimum(trust / lr, 1) if self.use_clip else trust)


def _dense(var: Tensor, grad: Tensor, indices: Tensor) -> Tensor:
    return _msc.add_at(widened(F.zeros_like(var)), indices, widened(grad))


def _on_rows(step: Function, states: tuple[Tensor, ...], grad: Tensor, indices: Tensor) -> tuple[Tensor, ...]:
    """Applies `step(*states, grad)` to the rows that `indices` names. The gradients of a repeated row add up."""
    rows = [state[indices] for state in states]
    step(*rows, _dense(states[0], grad, indices)[indices])
    return tuple([F.scatter_update(state, indices, row) for state, row in zip(states, rows)])


def _sparse_adam(self: Any, var: Tensor, *inputs: Any) -> Any:
    return _adam(self, var, *inputs[:-2], _dense(var, *inputs[-2:]))


def _lazy_adam(self: Any, *inputs: Any) -> Any:
    return _on_rows(lambda *row: _adam(self, *row[:3], *inputs[3:-2], row[3]), inputs[:3], *inputs[-2:])


def _sparse_adagrad(self: Any, var: Tensor, accum: Tensor, grad: Tensor, indices: Tensor) -> Any:
    @_writes(0, 1)
    def step(x: Tensor, total: Tensor, g: Tensor) -> None:
        squares = F.assign_add(total, g * g) if self.update_slots else total
        F.assign_sub(x, self.lr * g / F.sqrt(squares + getattr(self, "epsilon", 0)))

    return _on_rows(step, (var, accum), grad, indices)


def _sparse_ftrl(self: Any, *inputs: Tensor) -> Any:
    return _on_rows(lambda *row: ftrl_step(*row, self.lr, self.l1, self.l2, self.lr_power), inputs[:3], *inputs[3:])


def _sparse_proximal_adagrad(var: Tensor, accum: Tensor, lr: Any, l1: Any, l2: Any, *gradient: Tensor) -> Any:
    return _on_rows(lambda x, total, g: proximal_adagrad_step(x, total, lr, l1, l2, g), (var, accum), *gradient)


def _sparse_rmsprop(self: Any, var: Tensor, squares: Tensor, moment: Tensor, lr: Any, *gradient: Tensor) -> Any:
    settings = self.rho, self.momentum, self.epsilon
    return _on_rows(lambda x, s, m, g: _rmsprop(x, s, m, lr, g, *settings), (var, squares, moment), *gradient)


_NESTEROV: dict[str, Any] = {"use_locking": hint(False), "use_nesterov": False}
_FTRL: dict[str, Any] = {
    "lr": REQUIRED, "l1": REQUIRED, "l2": REQUIRED, "lr_power": REQUIRED, "use_locking": hint(False),
}  # fmt: skip

Adam = primitive("Adam", _adam, **_NESTEROV)
AdamNoUpdateParam = primitive("AdamNoUpdateParam", _adam_delta, **_NESTEROV)
AdamWeightDecay = plain("AdamWeightDecay", _adam_weight_decay, use_locking=hint(False))
ApplyAdadelta = plain("ApplyAdadelta", adadelta_step)
ApplyAdagrad = primitive("ApplyAdagrad", _adagrad, update_slots=True)
ApplyAdagradDA = plain("ApplyAdagradDA", _adagrad_dual, use_locking=hint(False))
ApplyAdagradV2 = primitive("ApplyAdagradV2", _adagrad, epsilon=REQUIRED, update_slots=True)
ApplyAdaMax = plain("ApplyAdaMax", adamax_step)
ApplyAdamWithAmsgrad = primitive(
    "ApplyAdamWithAmsgrad",
    lambda self, *inputs: _amsgrad(*inputs[:-1], self.beta1, self.beta2, self.epsilon, inputs[-1]),
    beta1=0.9,
    beta2=0.999,
    epsilon=1e-8,
    use_locking=hint(False),
)
ApplyAdamWithAmsgradV2 = plain("ApplyAdamWithAmsgradV2", _amsgrad, use_locking=hint(False))
ApplyAddSign = plain("ApplyAddSign", _add_sign)
ApplyCenteredRMSProp = plain("ApplyCenteredRMSProp", _centred_rmsprop, use_locking=hint(False))
ApplyFtrl = plain("ApplyFtrl", ftrl_step, use_locking=hint(False))
ApplyGradientDescent = plain("ApplyGradientDescent", lambda var, alpha, delta: F.assign_sub(var, alpha * delta))
ApplyKerasMomentum = primitive("ApplyKerasMomentum", _keras_momentum, **_NESTEROV)
ApplyMomentum = primitive(
    "ApplyMomentum", _momentum, use_nesterov=False, use_locking=hint(False), gradient_scale=hint(1.0)
)  # MindSpore's kernel does not apply the scale either.
ApplyPowerSign = plain("ApplyPowerSign", _power_sign)
ApplyProximalAdagrad = plain("ApplyProximalAdagrad", proximal_adagrad_step, use_locking=hint(False))
ApplyProximalGradientDescent = plain("ApplyProximalGradientDescent", _proximal_descent)
ApplyRMSProp = plain("ApplyRMSProp", _rmsprop, use_locking=hint(False))
LARSUpdate = primitive("LARSUpdate", _lars, epsilon=1e-5, hyperpara=0.001, use_clip=False)
SGD = primitive("SGD", _sgd, dampening=0.0, weight_decay=0.0, nesterov=False)

FusedSparseAdam = primitive("FusedSparseAdam", _sparse_adam, **_NESTEROV)
FusedSparseFtrl = primitive("FusedSparseFtrl", _sparse_ftrl, **_FTRL)
FusedSparseLazyAdam = primitive("FusedSparseLazyAdam", _lazy_adam, **_NESTEROV)
FusedSparseProximalAdagrad = plain("FusedSparseProximalAdagrad", _sparse_proximal_adagrad, use_locking=hint(False))
SparseApplyAdagrad = primitive(
    "SparseApplyAdagrad", _sparse_adagrad, lr=REQUIRED, update_slots=True, use_locking=hint(False)
)
SparseApplyAdagradV2 = primitive(
    "SparseApplyAdagradV2", _sparse_adagrad, lr=REQUIRED, epsilon=REQUIRED, use_locking=hint(False), update_slots=True
)
SparseApplyFtrl = primitive("SparseApplyFtrl", _sparse_ftrl, **_FTRL)
SparseApplyProximalAdagrad = plain("SparseApplyProximalAdagrad", _sparse_proximal_adagrad, use_locking=hint(False))
SparseApplyRMSProp = primitive(
    "SparseApplyRMSProp", _sparse_rmsprop, rho=REQUIRED, momentum=REQUIRED, epsilon=REQUIRED, use_locking=hint(False)
)
