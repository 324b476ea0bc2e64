"""The functions of `mindspore.ops`, a module for each subject. Those in `_msc` and `_array` need no face."""

# fmt: off
from _array.creation import tril, triu
from _array.elementwise import (
    angle, deg2rad, float_power, fmax, fmin, fmod, fmod as truncate_mod, gcd, heaviside, isfinite, isinf, isnan,
    isneginf, isposinf, lcm, rad2deg, round, signbit,
)
from _array.indexing import argwhere
from _array.linalg import adjoint, matrix_power
from _array.manipulation import (
    column_stack, concat, concat as cat, dstack, hstack, moveaxis, moveaxis as movedim, repeat as repeat_interleave,
    roll, stack, swapaxes, swapaxes as swapdims, tile,
)
from _array.products import dot, inner, kron, outer, outer as ger, tensordot as tensor_dot, vecdot
from _array.scans import diff, logcumsumexp
from _array.special import (
    bessel_i0, bessel_i0 as i0, bessel_i0e, bessel_i1, bessel_i1e, bessel_j0, bessel_j1, bessel_k0, bessel_k0e,
    bessel_k1, bessel_k1e, bessel_y0, bessel_y1, igamma, igammac, zeta,
)
from _msc import (
    abs, abs as absolute, acos, acos as arccos, acosh, acosh as arccosh, add, add as tensor_add, and_ as bitwise_and,
    asin, asin as arcsin, asinh, asinh as arcsinh, atan, atan as arctan, atan2, atan2 as arctan2, atanh,
    atanh as arctanh, ceil, cos, cosh, div as tensor_div, div as true_divide, eq, eq as equal, erf, erfc, erfinv, exp,
    exp as tensor_exp, expm1, floor, floor_div, floor_div as floor_divide, floor_div as floordiv,
    floor_div as tensor_floordiv, ge, ge as greater_equal, ge as tensor_ge, gt, gt as greater, gt as tensor_gt, hypot,
    imag, le, le as less_equal, le as tensor_le, lgamma, log, log10, log1p, log2, lt, lt as less, lt as tensor_lt,
    matmul, matmul as mv, max as maximum, min as minimum, mod as floor_mod, mod as floormod, mod as remainder,
    mod as tensor_mod, mul, mul as multiply, mul as tensor_mul, ne, ne as not_equal, neg, neg as neg_tensor,
    neg as negative, not_ as bitwise_not, not_ as invert, or_ as bitwise_or, pow, pow as pows, pow as tensor_pow, real,
    select, select as where, shl as bitwise_left_shift, shr as bitwise_right_shift, sigmoid, sign, sign as sgn, sin,
    sinh, sqrt, sub, sub as tensor_sub, tan, tanh, trunc, xor as bitwise_xor,
)
from operator import (
    add as scalar_add, add as string_concat, and_ as bool_and, eq as bool_eq, eq as list_equal, eq as scalar_eq,
    eq as string_eq, eq as tuple_equal, floordiv as scalar_floordiv, ge as scalar_ge, getitem as dict_getitem,
    getitem as list_getitem, getitem as tuple_getitem, gt as scalar_gt, is_, is_not, le as scalar_le, lt as scalar_lt,
    mod as scalar_mod, mul as scalar_mul, ne as scalar_ne, neg as scalar_usub, not_ as bool_not, or_ as bool_or,
    pos as scalar_uadd, pow as scalar_pow, sub as scalar_sub, truediv as scalar_div,
)
from builtins import (
    len as list_len, len as tuple_len, max as scalar_max, min as scalar_min, range as make_range, slice as make_slice,
)
from math import log as scalar_log
from mindspore._arguments import product as shape_mul
from mindspore.common.sparse_tensor import (
    COOTensor as make_coo_tensor, CSRTensor as make_csr_tensor, RowTensor as make_row_tensor,
    RowTensor as make_row_tensor_inner,
)
from mindspore.common.tensor import is_tensor
from mindspore.ops.function.activation import (
    celu, elu, fast_gelu, gelu, glu, gumbel_softmax, hardshrink, hardsigmoid, hardswish, hardtanh, leaky_relu,
    log_softmax, logsigmoid, mish, prelu, relu, relu6, rrelu, selu, silu, softmax, softmin, softplus, softshrink,
    softshrink as soft_shrink, softsign, swiglu, tanhshrink, threshold,
)
from mindspore.ops.function.batching import vmap
from mindspore.ops.function.blocks import batch_to_space_nd, space_to_batch_nd
from mindspore.ops.function.convolution import col2im, conv1d, conv2d, conv3d, conv_transpose2d, fold, unfold
from mindspore.ops.function.creation import (
    arange, eye, fill, full, full_like, full_like as fills, linspace, logspace, meshgrid, one_hot, ones, ones_like,
    range_ as range, scalar_to_tensor, sequence_mask, tril_indices, triu_indices, tuple_to_array, vander, zeros,
    zeros_like,
)
from mindspore.ops.function.decomposition import (
    cholesky, cholesky_inverse, cholesky_solve, cond, det, det as matrix_determinant, eig, eigvals, geqrf, inverse,
    logdet, lstsq, lu_solve, lu_unpack, matrix_exp, matrix_solve, orgqr, ormqr, pinv, qr, slogdet, slogdet as
    log_matrix_determinant, svd,
)
from mindspore.common._custom_gradients import custom_vjp, insert_gradient_of
from mindspore.ops.function.differentiation import get_grad, grad, value_and_grad
from mindspore.ops.function.jacobians import jacfwd, jacrev, jvp, linearize, vjp
from mindspore.ops.function.taylor import derivative, jet
from mindspore.ops.function.elementwise import (
    addcdiv, addcmul, addn, addn as accumulate_n, approximate_equal, cast, clamp, clamp as clip, clip_by_value, conj,
    copysign, digamma, div, div as divide, div_no_nan, eps, exp2, frac, is_complex, is_floating_point, is_nonzero,
    isclose, isreal, ldexp, lerp, logaddexp, logaddexp2, logical_and, logical_not, logical_or, logical_xor, logit,
    masked_fill, mvlgamma, nan_to_num, polar, polygamma, population_count, positive, real_div, reciprocal,
    reciprocal as inv, rsqrt, sinc, square, subtract, truncate_div, type_as, view_as_real, xdivy, xlogy,
)
from mindspore.ops.function.fourier import (
    bartlett_window, blackman_window, fft, fft2, fftfreq, fftn, fftshift, hamming_window, hann_window, hfft, hfft2,
    hfftn, ifft, ifft2, ifftn, ifftshift, ihfft, ihfft2, ihfftn, irfft, irfft2, irfftn, kaiser_window, rfft, rfft2,
    rfftfreq, rfftn, stft,
)
from mindspore.ops.function.graph import (
    assign, assign_add, assign_sub, depend, identity, identity as deepcopy, in_dict, is_sequence_shape_unknown,
    is_sequence_value_unknown, isconstant, make_dict, make_list, make_tuple, mixed_precision_cast, move_to, not_in_dict,
    partial, print_, print_ as print, scalar_cast, setitem as dict_setitem, setitem as list_setitem,
    setitem as tuple_setitem, stop_gradient, switch, switch_layer, tuple_div, tuple_reversed, typeof, zip_operation,
)
from mindspore.ops.function.images import affine_grid, grid_sample, iou
from mindspore.ops.function.indexing import (
    bincount, diagonal_scatter, embedding, gather, gather_elements, gather_elements as gather_d, gather_nd, index_add,
    index_add as inplace_index_add, index_fill, index_select, inplace_add, inplace_sub, inplace_update, masked_select,
    nonzero, scatter, scatter_add, scatter_div, scatter_max, scatter_min, scatter_mul, scatter_nd, scatter_nd_add,
    scatter_nd_div, scatter_nd_max, scatter_nd_min, scatter_nd_mul, scatter_nd_sub, scatter_nd_update, scatter_sub,
    scatter_update, segment_max, segment_mean, segment_min, segment_prod, segment_sum, select_scatter, slice_scatter,
    strided_slice, take, tensor_scatter_add, tensor_scatter_div, tensor_scatter_elements, tensor_scatter_max,
    tensor_scatter_min, tensor_scatter_mul, tensor_scatter_sub, tensor_scatter_update, tensor_slice as slice,
    unravel_index, unsorted_segment_max, unsorted_segment_min, unsorted_segment_prod, unsorted_segment_sum,
)
from mindspore.ops.function.loss import (
    binary_cross_entropy, binary_cross_entropy_with_logits, cosine_embedding_loss, cross_entropy, ctc_loss,
    gaussian_nll_loss, hinge_embedding_loss, huber_loss, kl_div, l1_loss, margin_ranking_loss, mse_loss,
    multi_margin_loss, multilabel_margin_loss, multilabel_soft_margin_loss, nll_loss, poisson_nll_loss, smooth_l1_loss,
    soft_margin_loss, triplet_margin_loss,
)
from mindspore.ops.function.normalization import (
    batch_norm, bias_add, group_norm, l2_normalize, layer_norm, lrn, rms_norm,
)
from mindspore.ops.function.pooling import (
    adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool1d, adaptive_max_pool2d,
    adaptive_max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d, lp_pool1d, lp_pool2d, max_pool2d, max_pool3d, max_unpool1d,
    max_unpool2d, max_unpool3d,
)
from mindspore.ops.function.resizing import interpolate, interpolate as upsample
from mindspore.ops.function.products import (
    addbmm, addmm, addmm as addmv, addr, baddbmm, batch_dot, bidense, block_diag, bmm, cartesian_prod, cdist,
    clip_by_global_norm, clip_by_norm, combinations, cosine_similarity, cov, cross, dense, dist, einsum, matrix_norm,
    mm, norm, pdist, renorm, trace,
)
from mindspore.ops.function.random import (
    bernoulli, choice_with_mask, dropout, dropout1d, dropout2d, dropout3d, gamma, laplace, multinomial, normal, poisson,
    rand, rand_like, randint, randint_like, randn, randn_like, random_categorical, random_gamma, random_poisson,
    randperm, shuffle, standard_laplace, standard_normal, uniform,
)
from mindspore.ops.function.reduction import (
    all, amax, amax as reduce_max, amin, aminmax, amin as reduce_min, any, argmax, argmin, count_nonzero, cummax,
    cummin, cumprod, cumsum, histc, logsumexp, max, mean, mean as reduce_mean, min, nanmean, nansum, prod, reduce_sum,
    std, std_mean, sum, trapz, var, var_mean, vector_norm,
)
from mindspore.ops.function.shaping import (
    atleast_1d, atleast_2d, atleast_3d, broadcast_to, broadcast_to as expand, channel_shuffle, chunk, diag, diag_embed,
    diagflat, diagonal, dsplit, dtype, dyn_shape, expand_as, expand_dims, flatten, flip, fliplr, flipud, hsplit,
    matrix_band_part, mirror_pad, narrow, numel, numel as size, pad, pixel_shuffle, pixel_unshuffle, rank, ravel,
    repeat_elements, reshape, reshape as reshape_, reverse, reverse_sequence, rot90, shape,
    shape as coo_tensor_get_dense_shape, shape as csr_tensor_get_dense_shape, shape as row_tensor_get_dense_shape,
    shape as shape_, split, squeeze, t, tensor_split, transpose, transpose as permute, unbind, unsqueeze, unstack,
    view_as, vsplit, vstack, vstack as row_stack,
)
from mindspore.ops.function.sorting import (
    argsort, bucketize, intopk, kthvalue, median, msort, nanmedian, nanquantile, quantile, searchsorted, sort, top_k,
    topk, unique, unique_consecutive,
)
from mindspore.ops.function.sparse import (
    coo_abs, coo_acos, coo_acosh, coo_asin, coo_asinh, coo_atan, coo_atanh, coo_ceil, coo_cos, coo_cosh, coo_exp,
    coo_expm1, coo_floor, coo_inv, coo_isfinite, coo_isinf, coo_isnan, coo_log, coo_log1p, coo_neg, coo_relu, coo_relu6,
    coo_round, coo_sigmoid, coo_sin, coo_sinh, coo_softsign, coo_sqrt, coo_square, coo_tan, coo_tanh, csr_abs, csr_acos,
    csr_acosh, csr_asin, csr_asinh, csr_atan, csr_atanh, csr_ceil, csr_cos, csr_cosh, csr_div, csr_exp, csr_expm1,
    csr_floor, csr_inv, csr_isfinite, csr_isinf, csr_isnan, csr_log, csr_log1p, csr_mul, csr_mv, csr_neg,
    csr_reduce_sum, csr_relu, csr_relu6, csr_round, csr_sigmoid, csr_sin, csr_sinh, csr_softmax, csr_softsign, csr_sqrt,
    csr_square, csr_tan, csr_tanh, csr_to_coo, csr_to_dense, dense_to_sparse_coo, dense_to_sparse_csr,
    indices_of as coo_tensor_get_indices, indices_of as csr_tensor_get_indices, indices_of as row_tensor_get_indices,
    indptr_of as csr_tensor_get_indptr, row_tensor_add, sparse_segment_mean, values_of as coo_tensor_get_values,
    values_of as csr_tensor_get_values, values_of as row_tensor_get_values,
)
# fmt: on
