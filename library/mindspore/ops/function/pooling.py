"""Pooling. It is separable, so it works on one spatial axis at a time."""

import math
from typing import Any

import _msc
from _array.axes import along
from _array.precision import in_float32
from _array.scatters import set_at
from _msc import select
from mindspore._arguments import product, repeated
from mindspore._typing import Function, Ints
from mindspore.common.tensor import Tensor
from mindspore.ops.function import reduction
from mindspore.ops.function.indexing import gather_elements
from mindspore.ops.function.shaping import expand_dims, squeeze
from mindspore.ops.function.windows import Window

_UNROLLED = 4  # The largest window that is compared offset by offset.


def _extents(x: Tensor, rank: int) -> tuple[int, ...]:
    if x.ndim not in (rank + 1, rank + 2):
        raise ValueError(f"{rank}-D pooling needs a tensor of rank {rank + 2}, not one of shape {x.shape}")
    return x.shape[-rank:]


def _lowest(x: Tensor) -> Any:
    return -math.inf if x.is_floating_point() else -(2 ** (8 * x.itemsize - 1)) * x.is_signed()


def _flat_positions(x: Tensor, rank: int) -> Tensor:
    return _msc.broadcast(_msc.iota(Tensor, product(x.shape[-rank:])).reshape(x.shape[-rank:]), x.shape)


def _largest(windows: Tensor, axis: int, places: Any) -> tuple[Tensor, Any]:
    """The first largest along `axis`, which gets the whole gradient, and its entry in `places` unless that is None."""
    if places is None and _msc.is_known(windows.shape[axis]) and windows.shape[axis] <= _UNROLLED:
        best = windows[along(axis, 0)]
        for offset in range(1, windows.shape[axis]):
            other = windows[along(axis, offset)]
            best = select((other > best) | (other != other), other, best)
        return best, None
    best, index = reduction.max(windows, axis)
    return best, None if places is None else squeeze(gather_elements(places, axis, expand_dims(index, axis)), axis)


def max_pool(x: Tensor, window: Window, pad_mode: str, padding: Ints, ceil_mode: bool, return_indices: bool) -> Any:
    extents = _extents(x, window.rank)
    pairs = window.padding(extents, pad_mode, padding)
    if ceil_mode:
        pairs = [(before, after + more) for (before, after), (_, more) in zip(pairs, window.overhang(extents, pairs))]
    places = window.padded(_flat_positions(x, window.rank), pairs) if return_indices else None
    x = window.padded(x, pairs, _lowest(x))
    for which in reversed(range(window.rank)):
        axis = x.ndim - window.rank + which
        x, places = _largest(
            window.unfold(x, which, axis), axis, places if places is None else window.unfold(places, which, axis)
        )
    return (x, places) if return_indices else x


def _sum_pool(x: Tensor, window: Window) -> Tensor:
    for which in range(window.rank):
        axis = x.ndim - window.rank + which
        x = _msc.sum(window.unfold(x, which, axis), axis)
    return x


@in_float32
def avg_pool(
    x: Tensor, window: Window, pad_mode: str, padding: Ints, ceil_mode: bool, count_padding: bool, divisor: int | None
) -> Tensor:
    extents = _extents(x, window.rank)
    pairs = window.padding(extents, pad_mode, padding)
    extra = window.overhang(extents, pairs) if ceil_mode else [(0, 0)] * window.rank
    total = _sum_pool(window.padded(window.padded(x, pairs), extra), window)
    if divisor or (pad_mode.lower() == "valid" and not ceil_mode):
        return total / (divisor or product(window.sizes))
    count_padding = count_padding and (pad_mode.lower() == "pad" or window.rank == 3)
    counted = window.padded(_msc.full(Tensor, extents, 1, x._code), pairs, count_padding)
    return total / _sum_pool(window.padded(counted, extra), window)


def max_pool2d(
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    return_indices: bool = False,
    ceil_mode: bool = False,
) -> Any:
    return max_pool(
        x, Window(2, kernel_size, stride or kernel_size, dilation), "pad", padding, ceil_mode, return_indices
    )


def max_pool3d(
    x: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    return max_pool(
        x, Window(3, kernel_size, stride or kernel_size, dilation), "pad", padding, ceil_mode, return_indices
    )


def _average(rank: int) -> Function:
    def pool(
        input_x: Tensor,
        kernel_size: Ints = 1,
        stride: Ints = 1,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int = 0,
    ) -> Tensor:
        window = Window(rank, kernel_size, stride)
        return avg_pool(input_x, window, "pad", padding, ceil_mode, count_include_pad, divisor_override)

    return pool


def _root_of_powers(x: Tensor, power: float, axes: tuple[int, ...]) -> Tensor:
    """A norm, except that odd powers keep their signs."""
    if power == 1:
        return _msc.sum(x, axes)
    if power % 2 == 0:
        return reduction.vector_norm(x, power, axes)
    largest = _msc.reduce_max(_msc.abs(_msc.stop_gradient(x)), axes, True)
    total = _msc.sum((x / select(largest == 0, 1, largest)) ** power, axes)
    return _msc.sign(total) * select(total == 0, 1, _msc.abs(total)) ** (1 / power) * largest.reshape(total.shape)


def _power(rank: int) -> Function:
    @in_float32
    def pool(x: Tensor, norm_type: float, kernel_size: Ints, stride: Any = None, ceil_mode: bool = False) -> Tensor:
        window, extents = Window(rank, kernel_size, stride or kernel_size), _extents(x, rank)
        extra = window.overhang(extents, [(0, 0)] * rank) if ceil_mode else [(0, 0)] * rank
        offsets = tuple(range(x.ndim - rank, x.ndim + rank, 2))
        windows = window.padded(x, extra)
        for which, axis in enumerate(offsets):
            windows = window.unfold(windows, which, axis)
        root = _root_of_powers(windows, norm_type, offsets)
        if not ceil_mode:
            return root
        # A partial window counts as a whole one of the same mean.
        counts = _sum_pool(window.padded(_msc.full(Tensor, extents, 1, x._code), extra), window)
        return root * (product(window.sizes) / counts) ** (1 / norm_type)

    return pool


def _bins(extent: int, count: int) -> tuple[Tensor, Tensor]:
    """The positions in each of `count` bins, as (offset, bin), and which of them are real."""
    bins = _msc.iota(Tensor, count)
    index = bins * extent // count + _msc.iota(Tensor, -(-extent // count) + 1)[:, None]
    return _msc.min(index, extent - 1), index * count < (bins + 1) * extent


def adaptive(rank: int, is_max: bool) -> Function:
    def pool(input: Tensor, output_size: Any, return_indices: bool = False) -> Any:
        x, extents = input, _extents(input, rank)
        places = _flat_positions(x, rank) if return_indices else None
        for which, count in reversed(list(enumerate(repeated(output_size, rank, "output_size")))):
            axis, extent = x.ndim - rank + which, extents[which]
            count = extent if count is None else count
            if extent % count == 0 and places is None:
                windows = _msc.unfold(x, axis, extent // count, extent // count, 1)
                x = _largest(windows, axis, None)[0] if is_max else reduction.mean(windows, axis)
                continue
            index, real = _bins(extent, count)
            real = real.reshape(real.shape + (1,) * (rank - which - 1))
            windows = select(real, x[along(axis, index)], _lowest(x) if is_max else 0)
            if is_max:
                x, places = _largest(windows, axis, None if places is None else places[along(axis, index)])
            else:
                x = _msc.sum(windows, axis) / real.sum(0)
        return (x, places) if return_indices else x

    return pool if is_max else in_float32(pool)


def _unpool(rank: int) -> Function:
    def unpool(
        x: Tensor, indices: Tensor, kernel_size: Ints, stride: Any = None, padding: Ints = 0, output_size: Any = None
    ) -> Tensor:
        window = Window(rank, kernel_size, stride or kernel_size)
        geometry = zip(x.shape[-rank:], window.strides, window.sizes, repeated(padding, rank, "padding"))
        extents = output_size[-rank:] if output_size else [(n - 1) * step + k - 2 * pad for n, step, k, pad in geometry]
        rows = product(x.shape[:-rank])
        key = (_msc.iota(Tensor, rows)[:, None], indices.reshape(rows, -1))
        flat = set_at(_msc.full(Tensor, (rows, product(extents)), 0, x._code), key, x.reshape(rows, -1))
        return flat.reshape((*x.shape[:-rank], *extents))

    return unpool


avg_pool1d, avg_pool2d, avg_pool3d = _average(1), _average(2), _average(3)
lp_pool1d, lp_pool2d = _power(1), _power(2)
adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d = [adaptive(rank, False) for rank in (1, 2, 3)]
adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d = [adaptive(rank, True) for rank in (1, 2, 3)]
max_unpool1d, max_unpool2d, max_unpool3d = _unpool(1), _unpool(2), _unpool(3)
