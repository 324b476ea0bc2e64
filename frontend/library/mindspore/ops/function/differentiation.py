"""Reverse and forward derivatives: which arguments count as inputs, and how the results are nested.

The functions made here capture only functions, tensors and plain values, because the cache of compilations sees
through closures but tells other objects apart by identity.
"""

from collections.abc import Iterator
from typing import Any

import _msc
from mindspore import _calls, _dialect, context
from mindspore._arguments import as_tuple
from mindspore._extends.parse import compile_config
from mindspore._typing import Function
from mindspore.common.dtype import float32, float64, int64
from mindspore.common.tensor import Tensor
from mindspore.ops.function.creation import eye, full_like
from mindspore.ops.function.graph import identity
from mindspore.ops.function.shaping import movedim


def run(body: Function, *args: Any) -> Any:
    return _msc.Compiled(body, context.graph_mode)(*args)


def without_sens(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if "sens" in kwargs:
        return args, {name: value for name, value in kwargs.items() if name != "sens"}
    return args[:-1], kwargs


def transformed(body: Function, fn: Any, takes_sens: bool = False) -> Function:
    """`body`, compiled when it is called. It takes over the inputs that were declared for `fn`."""

    def call(*args: Any, **kwargs: Any) -> Any:
        signature = getattr(fn, "_signature", None)
        if _msc.staging():
            return body(*args, **kwargs)
        axes = None if signature is None or len(args) != len(signature.declared) else signature.check(args)
        result = _msc.Compiled(body, context.graph_mode, axes)(*args, **kwargs)
        if takes_sens:
            args, kwargs = without_sens(args, kwargs)
        if hasattr(fn, "_is_jit"):
            _calls.last = (fn, args, kwargs)
        else:
            _calls.last_differentiated = (fn, args, kwargs)
        if _msc.holds_dict(result) and context.graph_mode:
            return _dialect.with_syntax_level(result, None)
        return result

    return call


def leaves(nest: Any) -> list[Tensor]:
    """The tensors in nested tuples, lists and dicts."""
    if isinstance(nest, Tensor):
        return [nest]
    if isinstance(nest, (tuple, list, dict)):
        return [leaf for item in (nest.values() if isinstance(nest, dict) else nest) for leaf in leaves(item)]
    return []


def rebuilt(nest: Any, new_leaves: Iterator[Any]) -> Any:
    """`nest` with its tensors replaced in order."""
    if isinstance(nest, Tensor):
        return next(new_leaves)
    if isinstance(nest, dict):
        return {key: rebuilt(item, new_leaves) for key, item in nest.items()}
    if not isinstance(nest, (tuple, list)):
        return nest
    items = [rebuilt(item, new_leaves) for item in nest]
    return items if isinstance(nest, list) else type(nest)(*items) if hasattr(nest, "_fields") else tuple(items)


def _takes_numbers() -> bool:
    return bool(context.get_context("grad_for_scalar")) or compile_config.GRAD_FOR_SCALAR in (1, "1")


def _is_variable(value: Any) -> bool:
    """Whether a gradient can be taken for a value that is no container."""
    if isinstance(value, Tensor):
        return not value.const_arg
    if not isinstance(value, (int, float)) or type(value).__name__ == "bool" or not _msc.in_graph():
        return False
    return _msc.is_mutable(value) or _takes_numbers()


def _is_input(arg: Any, nested: bool) -> bool:
    """A container from the host is a constant unless it is `mutable`; one made in a graph holds inputs."""
    if not isinstance(arg, (tuple, list, dict)):
        return _is_variable(arg)
    if not nested and not (_msc.in_graph() and (hasattr(arg, "__ms_mutable__") or _takes_numbers())):
        return False
    return any([_is_input(item, True) for item in (arg.values() if isinstance(arg, dict) else arg)])


def _mapped(change: Function, nest: Any, other: Any) -> Any:
    """`change(a, b)` for the leaves of two nests of one form."""
    if isinstance(nest, dict):
        return {key: _mapped(change, item, other[key]) for key, item in nest.items()}
    if not isinstance(nest, (tuple, list)):
        return change(nest, other)
    items = [_mapped(change, item, other[position]) for position, item in enumerate(nest)]
    return items if isinstance(nest, list) else type(nest)(*items) if hasattr(nest, "_fields") else tuple(items)


def _output_as_tensor(value: Any, _: Any) -> Any:
    if not isinstance(value, (int, float)) or isinstance(value, bool):
        return value
    return Tensor(value, float64 if isinstance(value, float) else int64)


def _input_as_tensor(value: Any, _: Any) -> Any:
    return _output_as_tensor(value, None) if _is_variable(value) else value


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
    return gradient.item() if number is None else number


def _split_aux(out: Any) -> tuple[Any, tuple[Any, ...]]:
    if not isinstance(out, (tuple, list)) or len(out) < 2:
        raise ValueError("with has_aux=True, the function must return more than one output")
    return out[0], tuple(out[1:])


def weights_of(weights: Any) -> Any:
    """None, one Parameter, or a tuple of them."""
    if weights is None or isinstance(weights, Tensor):
        return weights
    if not isinstance(weights, (tuple, list)) or not all([isinstance(weight, Tensor) for weight in weights]):
        raise TypeError("'weights' must be a Parameter, or a tuple or list of Parameters")
    return tuple(weights)


def _weight_gradients(weights: Any, gradients: tuple[Tensor, ...]) -> Any:
    if not _msc.in_graph():
        pairs = zip(as_tuple(weights), gradients)
        gradients = tuple([g if getattr(weight, "requires_grad", True) else full_like(g, 0) for weight, g in pairs])
    return gradients[0] if isinstance(weights, Tensor) else gradients


def pull_back(
    fn: Function,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    positions: tuple[int, ...] | None,
    weights: Any,
    nested: bool,
    has_aux: bool = False,
    sens: Any = None,
) -> tuple[Any, dict[int, Any], Any]:
    """The output, the gradient at each of `positions` (None is all) that holds an input, and the weights' gradients."""
    values = (*args, *kwargs.values())
    for position in positions or ():
        if position >= len(values):
            error = IndexError if _msc.in_graph() else RuntimeError
            raise error(f"'grad_position' names argument {position}, but the call has only {len(values)}")
    asked = range(len(values)) if positions is None else positions
    chosen = {position: values[position] for position in asked if _is_input(values[position], nested)}
    varied = _mapped(_input_as_tensor, chosen, chosen)
    has_numbers = len(leaves(varied)) != len(leaves(chosen))

    def forward(*inputs: Tensor) -> tuple[Any, Any]:
        replaced = _mapped(_as_given, chosen, rebuilt(varied, iter(inputs)))
        given = [replaced.get(position, value) for position, value in enumerate(values)]
        out = fn(*given[: len(args)], **dict(zip(kwargs, given[len(args) :])))
        scored = _split_aux(out)[0] if has_aux else out
        return _mapped(_output_as_tensor, scored, scored) if has_numbers else scored, out

    listed = () if weights is None else as_tuple(weights)
    out, by_input, by_weight = _msc.grad(forward, tuple(leaves(varied)), listed, sens)
    return out, _mapped(_as_gradient, chosen, rebuilt(varied, iter(by_input))), _weight_gradients(weights, by_weight)


def staged_gradient(body: Function, fn: Any, takes_sens: bool = False) -> Function:
    """Like `transformed`, for a `body(nested, args, kwargs)` that must know whether a graph called it."""
    from_host = transformed(lambda *args, **kwargs: body(False, args, kwargs), fn, takes_sens)

    def gradient(*args: Any, **kwargs: Any) -> Any:
        return body(True, args, kwargs) if _msc.staging() else from_host(*args, **kwargs)

    gradient._signature = getattr(fn, "_signature", None)  # type: ignore[attr-defined]
    gradient._passes_arguments_to = None if takes_sens else fn  # type: ignore[attr-defined]
    return gradient


def _positions_of(grad_position: Any) -> tuple[int, ...]:
    positions = () if grad_position is None else as_tuple(grad_position)
    for position in positions:
        if type(position) is not int:
            raise TypeError(f"'grad_position' must be an int or a tuple of ints, but got {grad_position!r}")
        if position < 0 or positions.count(position) > 1:
            raise ValueError(f"'grad_position' must hold distinct positions from 0, but got {grad_position!r}")
    return positions


def _gradient(fn: Any, grad_position: Any, weights: Any, has_aux: bool, return_ids: bool, with_value: bool) -> Function:
    if not callable(fn):
        raise TypeError(f"only a function or a Cell can be differentiated, not {type(fn).__name__}")
    if grad_position is None and weights is None:
        raise ValueError("'grad_position' and 'weights' cannot both be None")
    for name, flag in (("has_aux", has_aux), ("return_ids", return_ids)):
        if not isinstance(flag, bool):
            raise TypeError(f"'{name}' must be a bool, not {type(flag).__name__}")
    positions, weights, of_inputs = _positions_of(grad_position), weights_of(weights), grad_position is not None

    def body(nested: bool, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        out, by_position, by_weight = pull_back(fn, args, kwargs, positions, weights, nested, has_aux)
        by_input = tuple(by_position.items() if return_ids else by_position.values())
        if return_ids and isinstance(weights, Tensor):
            by_weight = (weights.name, by_weight)
        elif return_ids and weights is not None:
            by_weight = tuple(zip([weight.name for weight in weights], by_weight))
        gradients = by_input[0] if len(by_input) == 1 else by_input
        if weights is not None:
            gradients = (gradients, by_weight) if of_inputs else by_weight
        if with_value:
            return out, gradients
        return (gradients, _split_aux(out)[1]) if has_aux else gradients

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


def _tensors(values: Any, name: str) -> tuple[Tensor, ...]:
    for value in as_tuple(values):
        if not isinstance(value, Tensor):
            raise TypeError(f"'{name}' must be a Tensor or a tuple of Tensors, but holds {type(value).__name__}")
    return as_tuple(values)


def _bare(items: tuple[Any, ...]) -> Any:
    return items[0] if len(items) == 1 else items


def _tangents_for(primals: tuple[Tensor, ...], tangents: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    if [x.shape for x in primals] != [tangent.shape for tangent in tangents]:
        raise ValueError("'v' must have a tangent of the same shape for each input")
    return tuple([t.astype(x.dtype) for x, t in zip(primals, tangents)])


def jvp(fn: Function, inputs: Any, v: Any, has_aux: bool = False) -> tuple[Any, ...]:
    def body(primals: tuple[Tensor, ...], tangents: tuple[Tensor, ...]) -> tuple[Any, ...]:
        out, tangent = _msc.jvp(fn, primals, _tangents_for(primals, tangents))
        return (out[0], tangent[0], _bare(_split_aux(out)[1])) if has_aux else (out, tangent)

    return run(body, _tensors(inputs, "inputs"), _tensors(v, "v"))


def with_gradient(forward: Function, backward: Function, args: tuple[Any, ...]) -> Any:
    """`forward(*args)`, whose gradients are `backward(*args, out, dout)`, one for each argument."""
    if not _msc.staging():
        return forward(*args)

    def pull(inputs: tuple[Tensor, ...], out: Any, dout: Any) -> tuple[Tensor, ...]:
        given = rebuilt(args, iter(inputs))
        gradients = as_tuple(backward(*given, out, dout))
        if len(gradients) != len(given):
            raise TypeError(f"'bprop' must give a gradient for each of {len(given)} inputs, but gave {len(gradients)}")
        return tuple([leaf for arg, gradient in zip(given, gradients) for leaf in _gradient_leaves(arg, gradient)])

    return _msc.custom(lambda *inputs: forward(*rebuilt(args, iter(inputs))), pull, tuple(leaves(args)))


def with_weight_gradients(forward: Function, backward: Function, args: tuple[Any, ...], weights: Any) -> Any:
    """The same, where `backward` also gives a dict of gradients for `weights`."""

    def pull(*given: Any) -> tuple[Any, ...]:
        by_input, by_weight = backward(*given[: len(args)], *given[-2:])
        return (*as_tuple(by_input), *[by_weight.get(weight) for weight in weights])

    return with_gradient(lambda *given: forward(*given[: len(args)]), pull, (*args, *weights))


def _gradient_leaves(arg: Any, gradient: Any) -> list[Tensor]:
    if isinstance(arg, Tensor):
        return [full_like(arg, 0 if gradient is None else gradient)]
    return leaves(gradient) if leaves(arg) else []


def insert_gradient_of(hook: Function, x: Any) -> Any:
    """`x`, whose gradient passes through `hook` unless that returns None."""

    def backward(x: Any, out: Any, dout: Any) -> tuple[Any]:
        changed = hook(dout)
        return (dout if changed is None else changed,)

    return with_gradient(identity, backward, (x,))


def linearize(fn: Function, inputs: Any) -> tuple[Any, Function]:
    primals = _tensors(inputs, "inputs")
    out, _, push = run(lambda *given: _msc.linearize(lambda *x: (fn(*x), None), given), *primals)
    return out, lambda *v: push(_tangents_for(primals, _tensors(_bare(v), "v")))


def vjp(fn: Function, *inputs: Any, weights: Any = None, has_aux: bool = False) -> tuple[Any, ...]:
    weights = weights_of(weights)

    def body(*primals: Tensor) -> tuple[Any, ...]:
        listed = () if weights is None else as_tuple(weights)
        return _msc.vjp(lambda *x: _split_aux(fn(*x)) if has_aux else (fn(*x), None), primals, listed)

    out, aux, pullback = run(body, *_tensors(_bare(inputs), "inputs"))

    def vjp_fn(*v: Any) -> Any:
        by_input, by_weight = pullback(_bare(v))
        if weights is None:
            return by_input
        return by_input, by_weight[0] if isinstance(weights, Tensor) else by_weight

    return (out, vjp_fn, _bare(aux)) if has_aux else (out, vjp_fn)


def custom_vjp(fn: Function) -> Any:
    """`fn`, whose gradients come from the function given to its `defbwd`, as from a Cell's `bprop`."""

    def call(*args: Any) -> Any:
        backward = getattr(call, "bwd", None)
        return fn(*args) if backward is None else with_gradient(fn, backward, args)

    call.defbwd = lambda bwd: setattr(call, "bwd", bwd)  # type: ignore[attr-defined]
    return call


def _basis(x: Tensor) -> Tensor:
    return eye(x.size, x.size, x.dtype).reshape((x.size, *x.shape))


def _jacobian(fn: Function, grad_position: Any, has_aux: bool, blocks_of: Function) -> Function:
    """`blocks_of(forward, inputs)` gives the aux, and for each output a row with a block for each input."""
    positions = _positions_of(grad_position)

    def body(*args: Any) -> Any:
        def forward(*inputs: Tensor) -> tuple[Any, Any]:
            replaced = dict(zip(positions, inputs))
            out = fn(*[replaced.get(position, arg) for position, arg in enumerate(args)])
            return _split_aux(out) if has_aux else (out, ())

        if max(positions) >= len(args):
            raise ValueError(f"'grad_position' names argument {max(positions)}, but the call has only {len(args)}")
        aux, rows = blocks_of(forward, _tensors([args[position] for position in positions], "inputs"))
        jacobian = _bare(tuple([_bare(tuple(row)) for row in rows]))
        return (jacobian, _bare(aux)) if has_aux else jacobian

    return transformed(body, fn)


def _reverse_blocks(forward: Function, inputs: tuple[Tensor, ...]) -> tuple[Any, list[list[Tensor]]]:
    out, aux, pullback = _msc.vjp(forward, inputs, ())
    outputs, rows = leaves(out), []
    for which, y in enumerate(outputs):

        def row(seed: Tensor, which: int = which) -> Any:
            seeds = [seed if other == which else full_like(z, 0) for other, z in enumerate(outputs)]
            return pullback(rebuilt(out, iter(seeds)))[0]

        rows.append([block.reshape(y.shape + x.shape) for block, x in zip(_msc.vmap(row, (_basis(y),)), inputs)])
    return aux, rows


def _forward_blocks(forward: Function, inputs: tuple[Tensor, ...]) -> tuple[Any, list[list[Tensor]]]:
    sizes = [x.size for x in inputs]
    starts = [sum(sizes[:which]) for which in range(len(inputs))]
    _, aux, push = _msc.linearize(forward, inputs)

    def column(lane: Tensor) -> Any:
        tangents = [
            (_msc.iota(Tensor, x.size) == lane - start).astype(x.dtype).reshape(x.shape)
            for x, start in zip(inputs, starts)
        ]
        return leaves(push(tuple(tangents)))

    columns = _msc.vmap(column, (_msc.iota(Tensor, sum(sizes)),))
    rows = [
        [movedim(y[start : start + x.size], 0, -1).reshape(y.shape[1:] + x.shape) for x, start in zip(inputs, starts)]
        for y in columns
    ]
    return aux, rows


def jacrev(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, _reverse_blocks)


def jacfwd(fn: Function, grad_position: Any = 0, has_aux: bool = False) -> Function:
    return _jacobian(fn, grad_position, has_aux, _forward_blocks)


def _tower(curve: Function, order: int, like: Tensor) -> list[Any]:
    """`curve(t)` and its derivatives up to `order`, at zero."""

    def derived(t: Tensor, level: int) -> list[Any]:
        if level == 0:
            return [curve(t)]
        lower, higher = _msc.jvp(lambda s: derived(s, level - 1), (t,), (full_like(t, 1),))
        return [*lower, higher[-1]]

    return derived(_msc.full(Tensor, (), 0, like._code), order)


def _floats(values: Any, name: str) -> tuple[Tensor, ...]:
    return tuple([x if x.is_floating_point() else x.float() for x in _tensors(values, name)])


def derivative(fn: Function, primals: Any, order: int) -> tuple[Any, Any]:
    """The output, and its derivative of this order as every input moves at unit speed."""
    if type(order) is not int:
        raise TypeError(f"'order' must be an int, not {type(order).__name__}")
    if order < 1:
        raise ValueError(f"'order' must be at least 1, but got {order}")

    def body(*inputs: Tensor) -> tuple[Any, Any]:
        tower = _tower(lambda t: fn(*[x + t.astype(x.dtype) for x in inputs]), order, inputs[0])
        return tower[0], tower[-1]

    return run(body, *_floats(primals, "primals"))


def jet(fn: Function, primals: Any, series: Any) -> tuple[Any, Any]:
    """The output, and its derivatives along the curve whose own derivatives are stacked in `series`."""

    def point(x: Tensor, derivatives: Tensor, t: Tensor) -> Tensor:
        step: Any = 0
        for k in range(len(derivatives), 0, -1):
            step = (derivatives[k - 1] + step) * t / k
        return x + step.astype(x.dtype)

    def body(inputs: tuple[Tensor, ...], curves: tuple[Tensor, ...]) -> tuple[Any, Any]:
        pairs = list(zip(inputs, curves, strict=True))
        out, *higher = _tower(lambda t: fn(*[point(x, curve, t) for x, curve in pairs]), len(curves[0]), inputs[0])
        return out, rebuilt(out, iter([_msc.stack(list(each)) for each in zip(*[leaves(y) for y in higher])]))

    return run(body, _floats(primals, "primals"), _floats(series, "series"))
