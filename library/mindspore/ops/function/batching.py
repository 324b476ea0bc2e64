"""`vmap`: moves each mapped axis to the front, where the compiler maps it, and moves the results' back."""

from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.nn.layer.container import CellList
from mindspore._nests import leaves, rebuilt
from mindspore.ops.function.transformation import transformed
from mindspore.ops.function.graph import partial
from mindspore.ops.function.shaping import movedim


def _leaf_axes(nest: Any, axes: Any, name: str) -> list[int | None]:
    """An axis, or None, for each tensor in `nest`."""
    if axes is None or isinstance(axes, int):
        return [axes] * len(leaves(nest))
    if not isinstance(axes, (tuple, list)):
        raise RuntimeError(f"'{name}' must be made of ints and None, not {type(axes).__name__}")
    items = nest if isinstance(nest, (tuple, list)) else (nest,)
    if len(items) != len(axes):
        raise RuntimeError(f"'{name}' has {len(axes)} entries for {len(items)} values")
    return [axis for item, entry in zip(items, axes) for axis in _leaf_axes(item, entry, name)]


def _checked(axis: int, x: Tensor) -> int:
    if not -x.ndim <= axis < x.ndim:
        raise RuntimeError(f"vmap cannot map axis {axis} of a tensor of shape {x.shape}")
    return axis


def _numbers_as_tensors(nest: Any, axes: Any) -> Any:
    """A number or a NumPy array that is given an axis is stacked along it, as a Tensor is."""
    if isinstance(nest, (int, float, _msc.Array)):
        return nest if axes is None or isinstance(nest, Tensor) else Tensor(nest)
    if isinstance(nest, dict):
        return {key: _numbers_as_tensors(item, axes) for key, item in nest.items()}
    if type(nest) not in (tuple, list) or axes is None:
        return nest
    entries = axes if isinstance(axes, (tuple, list)) and len(axes) == len(nest) else [axes] * len(nest)
    return type(nest)([_numbers_as_tensors(item, entry) for item, entry in zip(nest, entries)])


def _ensemble(cells: Any, lane: Function, mapped: list[Tensor]) -> Any:
    """Each lane has a Cell of its own."""
    if len(cells) != len(mapped[0]):
        raise RuntimeError(f"there are {len(cells)} Cells for a mapped axis of extent {len(mapped[0])}")
    outs = [lane(cell, *[x[position] for x in mapped]) for position, cell in enumerate(cells)]
    return rebuilt(outs[0], iter([_msc.stack(list(column)) for column in zip(*[leaves(out) for out in outs])]))


def vmap(fn: Function, in_axes: Any = 0, out_axes: Any = 0) -> Function:
    if not callable(fn):
        raise TypeError(f"vmap takes a function or a Cell, not {type(fn).__name__}")
    is_ensemble = hasattr(fn, "cell_list") and isinstance(fn, CellList)

    def body(*args: Any) -> Any:
        pairs = list(zip(leaves(args), _leaf_axes(args, in_axes, "in_axes")))
        mapped = [x if axis == 0 else movedim(x, _checked(axis, x), 0) for x, axis in pairs if axis is not None]
        if not mapped:
            raise RuntimeError("vmap needs at least one Tensor argument whose entry in 'in_axes' is not None")
        for x in mapped:
            if x.ndim == 0:
                raise RuntimeError("vmap cannot map a tensor of rank 0")
            if len(x) != len(mapped[0]):
                raise RuntimeError(f"the mapped axes must have one extent, but got {len(mapped[0])} and {len(x)}")

        def lane(function: Function, *inputs: Tensor) -> Any:
            rest = iter(inputs)
            out = function(*rebuilt(args, iter([x if axis is None else next(rest) for x, axis in pairs])))
            return _numbers_as_tensors(_msc.unify_scalars(out), out_axes)

        out = _ensemble(fn, lane, mapped) if is_ensemble else _msc.vmap(partial(lane, fn), tuple(mapped))
        results = zip(leaves(out), _leaf_axes(out, out_axes, "out_axes"))
        return rebuilt(out, iter([_placed(y, axis) for y, axis in results]))

    return transformed(body, None)


def _placed(y: Tensor, axis: int | None) -> Tensor:
    if axis is not None:
        return y if axis == 0 else movedim(y, 0, _checked(axis, y))
    _msc.require(((y == y[0]) | (y != y)).all(), "RuntimeError", "an output whose 'out_axes' is None differs by lane")
    return y[0]
