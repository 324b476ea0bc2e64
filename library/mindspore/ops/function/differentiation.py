"""Gradients: which arguments count as inputs, and how the results are nested."""

from typing import Any

import _msc
from mindspore import context
from mindspore._arguments import as_tuple
from mindspore._extends.parse import compile_config
from mindspore._typing import Function
from mindspore.common._trees import as_tensors, leaves, mapped, rebuilt
from mindspore.common.dtype import float32
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import full_like
from mindspore.ops.function.transformation import bare, positions_of, split_aux, transformed, weights_of


def takes_numbers() -> bool:
    return bool(context.get_context("grad_for_scalar")) or compile_config.GRAD_FOR_SCALAR in (1, "1")


def _is_variable(value: Any) -> bool:
    """Whether a gradient can be taken for a value that is no container."""
    if isinstance(value, Tensor):
        return not value.const_arg
    if not isinstance(value, (int, float)) or type(value).__name__ == "bool" or not _msc.in_graph():
        return False
    return _msc.is_mutable(value) or takes_numbers()


def _is_input(arg: Any, nested: bool) -> bool:
    """A container from the host is a constant unless it is `mutable`; one made in a graph holds inputs."""
    if not isinstance(arg, (tuple, list, dict)):
        return _is_variable(arg)
    if not nested and not (_msc.in_graph() and (hasattr(arg, "__ms_mutable__") or takes_numbers())):
        return False
    return any([_is_input(item, True) for item in (arg.values() if isinstance(arg, dict) else arg)])


def _input_as_tensor(value: Any) -> Any:
    return as_tensors(value, (int, float)) if _is_variable(value) else value


def _as_given(given: Any, varied: Any) -> Any:
    if isinstance(given, Tensor) or not isinstance(varied, Tensor):
        return varied
    number = _msc.number_with_derivative(varied)
    return number if number is not None else varied.astype(float32) if isinstance(given, float) else varied


def _as_gradient(given: Any, gradient: Any) -> Any:
    if isinstance(given, (int, float)) and not isinstance(gradient, Tensor):
        return 0.0 if isinstance(given, float) else 0
    if isinstance(given, Tensor) or not isinstance(gradient, Tensor):
        return gradient
    number = _msc.number_with_derivative(gradient)
    return _msc.item(gradient) if number is None else number


def _weight_gradients(weights: Any, gradients: tuple[Tensor, ...]) -> Any:
    if not _msc.in_graph():
        pairs = zip(as_tuple(weights), gradients)
        gradients = tuple([g if getattr(weight, "requires_grad", True) else full_like(g, 0) for weight, g in pairs])
    return gradients[0] if isinstance(weights, Tensor) else gradients


def pull_back(
    fn: Function,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    positions: tuple[int, ...],
    weights: Any,
    nested: bool,
    has_aux: bool = False,
    sens: Any = None,
) -> tuple[Any, dict[int, Any], Any]:
    """The output, the gradient at each of `positions` that holds an input, and the weights' gradients.

    `...` for the weights stands for the trainable Parameters on which the output turns out to depend.
    """
    values = (*args, *kwargs.values())
    for position in positions:
        if position >= len(values):
            error = IndexError if _msc.in_graph() else RuntimeError
            raise error(f"'grad_position' names argument {position}, but the call has only {len(values)}")
    chosen = {position: values[position] for position in positions if _is_input(values[position], nested)}
    varied = mapped(_input_as_tensor, chosen)
    has_numbers = len(leaves(varied)) != len(leaves(chosen))

    def forward(*inputs: Tensor) -> tuple[Any, Any]:
        replaced = mapped(_as_given, chosen, rebuilt(varied, iter(inputs)))
        given = [replaced.get(position, value) for position, value in enumerate(values)]
        out = fn(*given[: len(args)], **dict(zip(kwargs, given[len(args) :])))
        scored = split_aux(out)[0] if has_aux else out
        return as_tensors(scored, (int, float)) if has_numbers else scored, out

    if weights is ...:
        trainable = tuple([weight for weight in _msc.parameters() if getattr(weight, "requires_grad", False)])
        out, by_input, by_weight = _msc.grad(forward, tuple(leaves(varied)), trainable, sens, True)
    else:
        listed = () if weights is None else as_tuple(weights)
        out, by_input, by_listed = _msc.grad(forward, tuple(leaves(varied)), listed, sens, False)
        by_weight = _weight_gradients(weights, by_listed)
    return out, mapped(_as_gradient, chosen, rebuilt(varied, iter(by_input))), by_weight


def staged_gradient(body: Function, fn: Any, takes_sens: bool = False) -> Function:
    """Like `transformed`, for a `body(nested, args, kwargs)` that must know whether a graph called it."""
    from_host = transformed(lambda *args, **kwargs: body(False, args, kwargs), fn, takes_sens)

    def gradient(*args: Any, **kwargs: Any) -> Any:
        return body(True, args, kwargs) if _msc.staging() else from_host(*args, **kwargs)

    gradient._signature = getattr(fn, "_signature", None)  # type: ignore[attr-defined]
    gradient._passes_arguments_to = None if takes_sens else fn  # type: ignore[attr-defined]
    return gradient


def _gradient(fn: Any, grad_position: Any, weights: Any, has_aux: bool, return_ids: bool, with_value: bool) -> Function:
    if not callable(fn):
        raise TypeError(f"only a function or a Cell can be differentiated, not {type(fn).__name__}")
    if grad_position is None and weights is None:
        raise ValueError("'grad_position' and 'weights' cannot both be None")
    for name, flag in (("has_aux", has_aux), ("return_ids", return_ids)):
        if not isinstance(flag, bool):
            raise TypeError(f"'{name}' must be a bool, not {type(flag).__name__}")
    positions, weights, of_inputs = positions_of(grad_position), weights_of(weights), grad_position is not None

    def body(nested: bool, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        out, by_position, by_weight = pull_back(fn, args, kwargs, positions, weights, nested, has_aux)
        by_input = tuple(by_position.items() if return_ids else by_position.values())
        if return_ids and isinstance(weights, Tensor):
            by_weight = (weights.name, by_weight)
        elif return_ids and weights is not None:
            by_weight = tuple(zip([weight.name for weight in weights], by_weight))
        gradients = bare(by_input)
        if weights is not None:
            gradients = (gradients, by_weight) if of_inputs else by_weight
        if with_value:
            return out, gradients
        return (gradients, split_aux(out)[1]) if has_aux else gradients

    return staged_gradient(body, fn)


def grad(
    fn: Function, grad_position: Any = 0, weights: Any = None, has_aux: bool = False, return_ids: bool = False
) -> Function:
    return _gradient(fn, grad_position, weights, has_aux, return_ids, False)


def value_and_grad(
    fn: Function, grad_position: Any = 0, weights: Any = None, has_aux: bool = False, return_ids: bool = False
) -> Function:
    return _gradient(fn, grad_position, weights, has_aux, return_ids, True)


def get_grad(gradients: Any, identifier: Any) -> Any:
    """Finds the gradient of a position or a Parameter in the result of `grad(..., return_ids=True)`."""
    if not isinstance(identifier, (int, Tensor)):
        raise TypeError(f"a gradient is named by a position or a Parameter, not by {type(identifier).__name__}")
    wanted = identifier if isinstance(identifier, int) else identifier.name
    pending = [gradients]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            if len(item) == 2 and isinstance(item[0], (int, str)) and item[0] == wanted:
                return item[1]
            pending.extend(item)
    raise RuntimeError(f"there is no gradient for {wanted!r}")
