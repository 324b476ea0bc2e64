"""Images, segments, sparse tensors and the rarer primitives."""

import mindspore as ms
from mindspore import Parameter, Tensor, ops

SEGMENTS = Tensor([0, 0, 2], ms.int32)


def with_holes(x):
    return ops.masked_fill(x, x > 0.6, float("nan"))


def boxes(x):
    return ops.cat([x[:, :2] * 4, x[:, 2:] * 4 + 5], 1)


CASES = [
    lambda image: ops.space_to_batch_nd(image, [2, 3], [[1, 1], [0, 2]]),
    lambda image: ops.batch_to_space_nd(image.reshape(4, 2, 6, 7), [2, 2], [[1, 0], [2, 1]]),
    lambda image: ops.SpaceToDepth(2)(image[..., :6]),
    lambda image: ops.DepthToSpace(2)(image),
    lambda cube: ops.affine_grid(cube[:, :2, :3], (2, 1, 3, 4)),
    lambda cube: ops.affine_grid(cube, (2, 1, 2, 3, 4), True),
    lambda image, cube: ops.grid_sample(image, 1.4 * cube.reshape(2, 3, 2, 2)),
    lambda image, cube: ops.grid_sample(image, 1.4 * cube.reshape(2, 3, 2, 2), "bilinear", "border", True),
    lambda image, cube: ops.grid_sample(image, 2.5 * cube.reshape(2, 3, 2, 2), "bilinear", "reflection"),
    lambda image, cube: ops.grid_sample(image, 1.4 * cube.reshape(2, 3, 2, 2), "nearest"),
    lambda volume, cube: ops.grid_sample(volume, cube.reshape(2, 1, 2, 2, 3)),
    lambda p, q: ops.iou(boxes(p), boxes(q)[:2]).asnumpy(),
    lambda p, q: ops.iou(boxes(p), boxes(q)[:2], "iof").asnumpy(),
    lambda image: ops.ResizeBilinearV2()(image, (4, 9)),
    lambda image: ops.ResizeBilinearV2(True)(image, (4, 9)),
    lambda image: ops.ResizeBilinearV2(False, True)(image, (4, 9)),
    lambda image: ops.ResizeNearestNeighbor((4, 9))(image),
    lambda image: ops.ResizeNearestNeighborV2(False, True)(image, (4, 9)),
    lambda cube: ops.ResizeLinear1D("half_pixel")(cube, (7,)),
    lambda volume: ops.UpsampleNearest3D()(volume, [5, 6, 7], None),
    lambda volume: ops.UpsampleTrilinear3D()(volume, [5, 6, 7], None),
    lambda volume: ops.MaxPool3D(2, 2)(volume),
    lambda volume: ops.AvgPool3D(2, 1, "same")(volume),
    lambda image: ops.MaxPoolWithArgmaxV2(2, 2)(image),
    lambda image: ops.Im2Col(2, 2)(image),
    lambda x: ops.SegmentSum()(x, SEGMENTS),
    lambda x: ops.SegmentMean()(x, SEGMENTS),
    lambda x: ops.SegmentMax()(x, SEGMENTS),
    lambda x: ops.SegmentMin()(x, SEGMENTS),
    lambda x: ops.SegmentProd()(x, SEGMENTS),
    lambda x, u: ops.diagonal_scatter(x, u, 1),
    lambda labels: ops.UnravelIndex()(labels, Tensor([2, 2], ms.int32)),
    lambda x, points, u: ops.scatter_nd_max(Parameter(x), points, u).asnumpy(),
    lambda x, points, u: ops.scatter_nd_div(Parameter(x), points, u).asnumpy(),
    lambda x: ops.nanmedian(with_holes(x)),
    lambda x: ops.Median(axis=1)(x),
    lambda x, labels: ops.intopk(x, labels, 2),
    lambda i: ops.population_count(i),
    lambda v: ops.combinations(v, 3),
    lambda x: ops.Bucketize([-0.5, 0.0, 0.5])(x),
    lambda square: ops.DiagPart()(square),
    lambda cube: ops.PadV3()(cube, (1, 2, 0, 1), Tensor(3.0)),
    lambda cube: ops.PadV3("edge")(cube, (1, 2)),
    lambda x: ops.Padding(3)(x[:, :1]),
    lambda x, y: ops.InplaceAdd((2, 0))(x, y[:2]).asnumpy(),
    lambda x, labels, v: ops.NLLLoss()(x, labels, v.abs())[0],  # no gradient: MindSpore has none for the weight
    lambda points, u: ops.SparseToDense()(points, u, (3, 4)),
    lambda points, u, z: ops.SparseTensorDenseMatmul()(points, u, (3, 4), z),
    lambda x: ops.coo_sin(ops.dense_to_sparse_coo(ops.relu(x))).values.asnumpy(),
    lambda x: x.itemset(5, 2.0),
    lambda x, y: ops.Custom(lambda a, b: a * b, lambda a, b: a, lambda a, b: a, bprop=lambda a, b, out, d: (d * b, d * a))(x, y),
]
