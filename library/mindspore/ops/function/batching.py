"""`vmap`, which maps only Tensors, and takes a list of Cells for an ensemble."""

from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.common._trees import leaves, rebuilt
from mindspore.common.tensor import Tensor
from mindspore.ops.function.graph import partial
from mindspore.ops.function.transformation import transformed
from msc._batching import lanes_first, lanes_placed


def _leaf_axes(tree: Any, axes: Any, name: str) -> list[int | None]:
    """An axis, or None, for each tensor in `tree`."""
    if axes is None or isinstance(axes, int):
        return [axes] * len(leaves(tree))
    if not isinstance(axes, (tuple, list)):
        raise RuntimeError(f"'{name}' must be made of ints and None, not {type(axes).__name__}")
    items = tree if isinstance(tree, (tuple, list)) else (tree,)
    if len(items) != len(axes):
        raise RuntimeError(f"'{name}' has {len(axes)} entries for {len(items)} values")
    return [axis for item, entry in zip(items, axes) for axis in _leaf_axes(item, entry, name)]


def _numbers_as_tensors(tree: Any, axes: Any) -> Any:
    """A number or a NumPy array that is given an axis is stacked along it, as a Tensor is."""
    if isinstance(tree, (int, float, _msc.Array)):
        return tree if axes is None or isinstance(tree, Tensor) else Tensor(tree)
    if isinstance(tree, dict):
        return {key: _numbers_as_tensors(item, axes) for key, item in tree.items()}
    if type(tree) not in (tuple, list) or axes is None:
        return tree
    entries = axes if isinstance(axes, (tuple, list)) and len(axes) == len(tree) else [axes] * len(tree)
    return type(tree)([_numbers_as_tensors(item, entry) for item, entry in zip(tree, entries)])


def _ensemble(cells: Any, lane: Function, mapped: tuple[Tensor, ...]) -> Any:
    """Each lane has a Cell of its own."""
    if len(cells) != len(mapped[0]):
        raise RuntimeError(f"there are {len(cells)} Cells for a mapped axis of extent {len(mapped[0])}")
    outs = [lane(cell, *[x[position] for x in mapped]) for position, cell in enumerate(cells)]
    return rebuilt(outs[0], iter([_msc.stack(list(column)) for column in zip(*[leaves(out) for out in outs])]))


def vmap(fn: Function, in_axes: Any = 0, out_axes: Any = 0) -> Function:
    if not callable(fn):
        raise TypeError(f"vmap takes a function or a Cell, not {type(fn).__name__}")
    is_ensemble = hasattr(fn, "_is_ensemble")

    def body(*args: Any) -> Any:
        pairs = list(zip(leaves(args), _leaf_axes(args, in_axes, "in_axes")))
        mapped = lanes_first([(x, axis) for x, axis in pairs if axis is not None], RuntimeError)

        def lane(function: Function, *inputs: Tensor) -> Any:
            rest = iter(inputs)
            out = function(*rebuilt(args, iter([x if axis is None else next(rest) for x, axis in pairs])))
            return _numbers_as_tensors(_msc.unify_scalars(out), out_axes)

        out = _ensemble(fn, lane, mapped) if is_ensemble else _msc.vmap(partial(lane, fn), mapped)
        results = zip(leaves(out), _leaf_axes(out, out_axes, "out_axes"))
        return rebuilt(out, iter([lanes_placed(y, axis, RuntimeError) for y, axis in results]))

    return transformed(body, None)
