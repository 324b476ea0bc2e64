"""Memory: what shares it, in which order it lies, and what may write to it."""

import copy
import io
import warnings

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from numpy_probe import after


def put(view, key, value):
    view[key] = value


def layout(a):
    return a.strides, a.flags.c_contiguous, a.flags.f_contiguous, a.flags.writeable, a


def warned(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = action()
    return result, [warning.category.__name__ for warning in caught]


def saved(a):
    file = io.BytesIO()
    np.save(file, a)
    return file.getvalue(), layout(np.load(io.BytesIO(file.getvalue())))


def reshaped_with_a_view(a, shape):
    view = a[1]
    a.shape = shape
    a[0] = -1
    return a, view


def long():
    return np.arange(400).reshape(20, 20)


CASES = [
    lambda c: after(c, put(c[::-1, 1:][0].T, (slice(1, None, 2), 0), -1)),
    lambda c: after(c, put(c[1].reshape(-1)[3:9].reshape(2, 3), (slice(None), 1), -1)),
    lambda c: after(c, put(c[:, :, :2].reshape(6, 2), 4, -1)),
    lambda c: after(c, put(c[:, :2].reshape(4, 4), 1, -1)),
    lambda c: after(c, put(c[..., ::2].reshape(-1), 7, -1)),
    lambda c: after(c, put(c[..., ::2].ravel(), 7, -1)),
    lambda c: after(c, put(c.T.ravel("K"), 7, -1), put(c.T.ravel("F"), 8, -1), put(c.T.ravel(), 9, -1)),
    lambda c: after(c, put(c[:, 1:], slice(None), c[:, :-1])),
    lambda c: after(c, put(c.T, c.T % 5 == 0, -1)),
    lambda c: after(c, put(c[:, ::-1], ([0, 1], [2, 0]), [[-1], [-2]])),
    lambda c: after(c, put(c[:0].T.reshape(0, 5), ..., 1)),
    lambda: long().T[::-1][[3, 5], [1, -1]],
    lambda: long().T[1:, 2:][:, [4]],
    lambda: long()[2:4, [[7]]],
    lambda: long().T[long() == 47],
    lambda: (lambda a: after(a, put(a.T[1:], ([0, 0, 3], [2, 2, 1]), [-1, -2, -3]))[:3, :6])(long()),
    lambda: (lambda a: after(a, put(a[::2], (slice(0, 2), [3]), [[-1], [-2]]))[:3, :6])(long()),
    lambda c: reshaped_with_a_view(c, (12, 2)),
    lambda x: (x.T.flat[1], x.T.flat[-1], x.T.flat[1:5:2], x.T.flat[[0, -2]], list(x.T.flat)),
    lambda x: x.T.flat[6],
    lambda x: x.T.flat[-7],
    lambda x: after(x, put(x.T.flat, 1, 9), put(x.T.flat, slice(3, None), [7, 8]), put(x[:, 1].flat, -1, 5)),
    lambda x: after(x, put(x.T.flat, x.ravel() > 1, 0)),
    lambda x: after(x, put(x.flat[1:3], 0, 9)),
    lambda x: after(x, x.T.put([0, 1], [8, 9]), x[1, ::-1].sort(), x[:, 2].fill(6)),
    lambda x: after(x, np.copyto(x.T[1], [8, 9]), np.negative(x[0], out=x[1, ::-1])),
    lambda i, x: np.copyto(i, x),
    lambda i, x: after(i, np.copyto(i, x, "unsafe")),
    lambda z: after(z, put(z.real, 1, 9), put(z[::-1].imag, slice(2), [7, 8])),
    lambda z: after(z, put(np.real(z), 1, 9), put(np.imag(z), 0, 7)),
    lambda g: after(g, setattr(g.T[1], "real", 5), setattr(g, "imag", [1, 2, 3])),
    lambda g: layout(g.T.imag),
    lambda x: put(x.imag, 0, 1),
    lambda x: setattr(x, "imag", 1),
    lambda z: after(z, put(z.view(float), slice(1, 4), [7, 8, 9])),
    lambda v: after(v, put(v.view(complex), 1, 7 + 8j), put(v[1:3].view(complex).imag, 0, 5)),
    lambda v: layout(v[1:3].view(complex)),
    lambda f: after(f, put(f.T.view(np.int32), (0, 1), 0)),
    lambda k: after(k, put(k[1:].view(np.uint8), 1, 1), put(k.view(np.uint8)[1:9].view(np.int32), 1, 256)),
    lambda k: k.view(np.int64),
    lambda x: x.T.view(np.float32),
    lambda x: layout(x[:, 1:].view(np.int32)),
    lambda u: u.view(bool) + 0,
    lambda: (np.float32(1).view(np.int32), np.array(1.0).view(np.int64)),
    lambda: np.array(1.0).view(np.int32),
    lambda k, z: (k.byteswap(), after(k, k[1:3].byteswap(True)), z.byteswap().tobytes()),
    lambda k: after(k, put(np.frombuffer(k, np.uint8, 2, 4), 1, 1)),
    lambda v: (lambda s: after(s, put(s.reshape(1), 0, 9), put(s[None], 0, 8)))(v[0]),
    lambda z: z.reshape(1, 2, 1, 1, 1, 1, 1, 2).imag,
    lambda x: (layout(x.T * 2), layout(-x.T), layout(np.exp(x.T)), layout(x.T > x.T[0]), layout(1 - x.T[::-1])),
    lambda x: (layout(x.T + x.T), layout(x.T + x.T.copy()), layout(x.T / x[0, :, None]), layout(x.T + [1, 2])),
    lambda c: (layout(c.transpose(1, 2, 0) * c[:, 0, 0]), layout(np.maximum(c.T, 5)), (c.T + 1).ravel("K")),
    lambda v: (layout(np.broadcast_to(v, (2, 4)) + 1), layout(np.broadcast_to(v[:, None], (4, 2)) + 1)),
    lambda x, v: x.T + v,
    lambda x: (lambda y: after(y, put(y.reshape(-1), 0, 9)))(x.T + 1),
    lambda x: after(x, np.add.at(x.T, ([0, 0], [1, 1]), 1), np.add.at(x, 0, 2), np.multiply.at(x.T, [2], 3)),
    lambda x: (layout(x.T), layout(x[::-1, ::2]), layout(x[1]), layout(x[:, 1])),
    lambda i: (layout(np.array(i, order="F")), layout(np.array(i.tolist(), float, order="F"))),
    lambda i: (layout(np.array(i.T)), layout(np.array(i.T, order="C")), layout(np.array(i.T, order="A"))),
    lambda c: (layout(np.copy(c.transpose(1, 2, 0))), layout(c.transpose(1, 2, 0).copy())),
    lambda c: (layout(c.T[::-1, 1:].copy("K")), layout(c.T[:, 1:].copy("A")), layout(c.copy("F"))),
    lambda i: (layout(copy.copy(i.T)), layout(copy.deepcopy(i.T))),
    lambda i: (layout(i.T.astype(np.float32)), layout(i.T.astype(int, "C")), layout(i.astype(int, "F", copy=False))),
    lambda: (layout(np.zeros((2, 3), order="F")), layout(np.full((2, 3), [1, 2, 3], order="F"))),
    lambda i: (layout(np.ones_like(i.T)), layout(np.zeros_like(i.T, order="C")), layout(np.ones_like(i, order="F"))),
    lambda i: (layout(np.asfortranarray(i)), layout(np.ascontiguousarray(i.T)), layout(np.asarray(i, order="F"))),
    lambda i: (np.asfortranarray(i.T) is not i, np.ascontiguousarray(i) is i, np.asarray(i, order="C") is i),
    lambda i: after(i, put(np.asfortranarray(i.T), 0, 1), put(np.ascontiguousarray(i.T), 1, 5)),
    lambda: np.zeros(2, order="X"),
    lambda i: [i.T.ravel(order) for order in "CFAK"] + [i.T.flatten(order) for order in "CFAK"],
    lambda c: [c.transpose(2, 0, 1)[::-1].ravel(order) for order in "AK"],
    lambda i: [i.T.reshape(6, order=order) for order in "CFA"] + [np.reshape(i, (3, 2), "F")],
    lambda i: i.reshape(6, order="K"),
    lambda i: [i.astype(np.uint8).T.tobytes(order) for order in "CFAK"],
    lambda i: saved(i.T),
    lambda v: layout(np.broadcast_to(v, (2, 4))),
    lambda v: put(np.broadcast_to(v, (2, 4))[0], 0, 1),
    lambda v: after(np.broadcast_to(v, (2, 4)), put(v, 0, 9)),
    lambda v: np.broadcast_to(v, (2, 3)),
    lambda x: np.broadcast_to(x, 3),
    lambda v: after(np.broadcast_to(v, (2, 4)).copy(), put(v, 0, 9)),
    lambda v, x: after(np.broadcast_arrays(v[:3], x), put(v, 0, 9)),
    lambda a: (layout(a.diagonal()), layout(a.diagonal(-1)), a.diagonal(5), layout(np.diag(a))),
    lambda c: after(c.diagonal(1, 2, 1), put(c, (slice(None), 1), -1)),
    lambda a: put(a.diagonal(), 0, 1),
    lambda a: a.diagonal().sort(),
    lambda a: np.add(1, 2, out=a.diagonal()),
    lambda v: after(sliding_window_view(v, 2), put(v, 1, 9)),
    lambda c: layout(sliding_window_view(c[0], (2, 3))),
    lambda v: put(sliding_window_view(v, 2), 0, 1),
    lambda v: after(v, put(sliding_window_view(v, 2, writeable=True), (1, 1), 9)),
    lambda a: after(a, put(as_strided(a, (3,), (32,)), ..., 0)),
    lambda v: after(v, v.setflags(write=False), put(v, 0, 1)),
    lambda v: after(v, setattr(v.flags, "writeable", False), put(v[1:], 0, 1)),
    lambda v: after(v, v.setflags(write=False), v.setflags(write=True), put(v, 0, 1)),
    lambda v: after(v, v.setflags(write=False), v[1:].setflags(write=True)),
    lambda v: layout(after(v, v.setflags(write=False)).copy()),
    lambda v: [np.shares_memory(v[::2], other) for other in (v[1::2], v[2:], v.copy(), v[:0], v.view(np.uint8)[7:8])],
    lambda v: [np.may_share_memory(v[::2], other) for other in (v[1::2], v[3:], v + 0)],
    lambda v: put(v, 1, 2 + 5j),
    lambda k: put(k, slice(2), [1j, 2]),
    lambda: np.array([1j], float),
    lambda z: warned(lambda: z.astype(float)),
    lambda z: warned(lambda: z.astype(bool)),
    lambda z: warned(lambda: np.asarray(z, np.float32)),
    lambda v, z: warned(lambda: after(v, put(v, ..., z))),
]
