"""A case for each name that no other group calls on its inputs, and the names that need none."""

import numpy as np
from numpy_probe import after

COVERS = {"np.": np, ".": np.ndarray, "np.emath.": np.emath}
EXEMPT = {
    "It makes or reads text, bytes or files": """
        repr str format print array2string array_repr array_str base_repr binary_repr format_float_* *printoptions
        frombuffer fromfile fromstring genfromtxt load loadtxt save* tobytes tofile byteswap""",
    "It is a class, or a question about dtypes or shapes": """
        *Error *Warning generic number integer *signedinteger inexact floating complexfloating ndarray ufunc flatiter
        dtype finfo iinfo promote_types issubdtype broadcast_shapes errstate geterr seterr""",
    "Compiled code issues no floating-point warnings": "warned within",
    "It reinterprets bytes, or changes an array's flags or shape in place": "view setflags writeable setattr reshaped_with_a_view",
    "It is for tests, and reports values as text": "assert_*",
    "It is a class of strings, records or other objects": "str_ unicode_ bytes_ string_ object_ character flexible void record",
}

CASES = [
    lambda x: (np.absolute(x), np.fabs(x), np.positive(x), np.sign(x), np.signbit(x), np.cbrt(x), np.log10(abs(x))),
    lambda x: (np.ceil(x), np.trunc(x), np.fix(x), np.rint(x), np.around(x, 1), np.round_(x), np.spacing(x) > 0),
    lambda x: (np.deg2rad(x), np.degrees(x), np.rad2deg(x), np.radians(x), np.i0(x)),
    lambda v, w: (np.remainder(v, w), np.true_divide(v, w), np.greater(v, w), np.less_equal(v, w), np.not_equal(v, w)),
    lambda n: (np.isinf(n), np.isnan(n), np.isneginf(-n), np.logical_not(n), np.alltrue(n), np.sometrue(n)),
    lambda k: (np.bitwise_not(k), np.bitwise_or(k, 4), np.invert(k), np.left_shift(k, k), np.right_shift(8, k)),
    lambda z: (np.conjugate(z), z.conj(), z.conjugate(), np.iscomplexobj(z), np.isreal(z), np.isrealobj(z)),
    lambda x: (np.amax(x), np.amin(x, 0), np.product(x), np.cumproduct(x), np.array_equiv(x, x[0])),
    lambda x: (np.asanyarray(x), np.asarray_chkfinite(x), np.asfarray(x), np.atleast_2d(x[0]), np.fromiter(x[0], float)),
    lambda n: np.asarray_chkfinite(n),
    lambda x: (np.double(x), np.float_(x[0, 0]), np.cdouble(x), np.complex_(x), np.cfloat(x), np.complex128(x[0, 0])),
    lambda x: (np.half(x), np.float16(x), np.single(x), np.csingle(x), np.singlecomplex(x), np.complex64(x), np.bool_(x)),
    lambda k: (np.byte(k), np.int8(k), np.short(k), np.int16(k), np.intc(k), np.int_(k), np.intp(k), np.longlong(k)),
    lambda k: (np.ubyte(k), np.ushort(k), np.uint16(k), np.uintc(k), np.uint32(k), np.uint(k), np.uint64(k)),
    lambda k: (np.uintp(k), np.ulonglong(k), np.can_cast(k, float), np.min_scalar_type(k).name, np.isscalar(k[0])),
    lambda k: (np.bartlett(k[0]), np.blackman(k[0]), np.hamming(k[0]), np.hanning(k[0])),
    lambda k: (np.eye(k[0], k[2], k[1]), np.identity(k[2]), np.tri(k[0]), np.indices((k[2], 2)), np.empty(k[0]).shape),
    lambda k: (np.diag_indices(k[2]), np.tril_indices(k[0], -1), np.triu_indices(k[0]), np.mask_indices(k[2], np.tril)),
    lambda a: (a[np.diag_indices_from(a)], a[np.triu_indices_from(a, 1)], np.empty_like(a).shape),
    lambda k: (np.unravel_index(k, (2, 2)), np.ravel_multi_index((k, k), (4, 4))),
    lambda x, v: (np.diagflat(v), np.vander(v, 3), np.meshgrid(v, x[0]), np.meshgrid(v, v, sparse=True, indexing="ij")),
    lambda x: (np.fliplr(x), np.ravel(x), np.swapaxes(x, 0, 1), np.transpose(x), np.row_stack([x, x[0]])),
    lambda x: (np.vsplit(x, 2), np.dsplit(x[None], 3)),
    lambda x, a: (x.all(), x.argmin(), x.min(1), x.ptp(0), x.cumsum(1), x.cumprod(), x.dot(a), a.trace(), x.nonzero()),
    lambda v, w, m: (v.argpartition(1)[1], after(w, w.partition(1))[1], v.repeat(2), v.compress(m[0])),
    lambda x, m: m[0].choose(x),
    lambda x: (np.shares_memory(x[0], x[:, 0]), np.shares_memory(x[:, 0], x[:, 1]), np.int32(x)),
]  # fmt: skip
