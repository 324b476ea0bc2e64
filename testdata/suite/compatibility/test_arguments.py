"""Arguments that are seldom given. The expected values are MindSpore 2.7.1's."""

import mindspore as ms
import mindspore.dataset as ds
import numpy as np
import pytest
from mindspore import Tensor, mint, nn, ops


def row(*values, rank):
    return Tensor(values, ms.float32).reshape((1,) * (rank - 1) + (-1,))


def flat(x):
    return x.reshape(-1).tolist()


def test_transposed_convolution_takes_its_padding_from_pad_list():
    convolve = ops.Conv2DTranspose(1, 2, "pad", 0, (1, 0, 1, 0))
    assert flat(convolve(ops.arange(4.0).reshape(1, 1, 2, 2), ops.ones((1, 1, 2, 2)), (1, 1, 2, 2))) == [6, 4, 5, 3]


@pytest.mark.parametrize("convolve", [ops.Conv2D(3, 1), ops.Conv2D(1, 2), ops.Conv2D(1, 1, mode=0)])
def test_a_convolution_checks_its_attributes(convolve):
    with pytest.raises(ValueError):
        convolve(ops.ones((1, 1, 2, 2)), ops.ones((1, 1, 1, 1)))


def test_a_fractional_scale_is_kept_unless_it_is_recomputed():
    x, scales = row(*range(7), rank=5), (1.0, 1.0, 1.7)
    assert flat(ops.UpsampleNearest3D()(x, None, scales)) == [0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 5]
    assert flat(ops.interpolate(x, None, scales, recompute_scale_factor=True)) == [0, 0, 1, 1, 2, 3, 3, 4, 5, 5, 6]
    expected = [0, 0.38235, 0.97059, 1.55882, 2.14706, 2.73529]
    assert flat(ops.UpsampleTrilinear3D()(x[..., :4], None, scales)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "settings, expected",
    [
        ((False, False), [0, 0.18373, 0.64343, 1.90223, 3.25096, 4.23584, 4.23625]),
        ((False, True), [-0.09624, 0.06912, 0.35997, 1, 2.38832, 3.7264, 4.28872]),
        ((True, False), [0, 0.14804, 0.3522, 1, 2.0545, 3.11209, 4]),
    ],
)
def test_bicubic_kernels(settings, expected):
    assert flat(ops.ResizeBicubic(*settings)(row(0, 1, 4, rank=4), (1, 7))) == pytest.approx(expected, abs=1e-5)


def test_bicubic_interpolation_has_half_pixel_centres():
    got = ops.interpolate(row(0, 1, rank=4), size=(1, 4), mode="bicubic")
    assert flat(got) == pytest.approx([-0.0882353, 0.2071429, 0.7928572, 1.0882354], abs=1e-5)


def test_mint_and_data_sets_have_opencvs_cubic_kernel():
    expected = pytest.approx([-0.10933, 0.081633, 0.265307, 1, 2.364431, 3.650145, 4.327988], abs=1e-5)
    assert flat(ds.vision.Resize((1, 7), ds.vision.Inter.BICUBIC)(np.float32([[0, 1, 4]]))) == expected
    assert flat(mint.nn.Upsample((1, 7), mode="bicubic")(row(0, 1, 4, rank=4))) == expected


def test_rows_outside_a_table_are_zeros():
    table, ids = Tensor([[1.0, 2.0], [3.0, 4.0]]), Tensor([5, 0, 3], ms.int32)
    assert ops.EmbeddingLookup()(table, ids, 4).tolist() == [[3, 4], [0, 0], [0, 0]]
    assert ms.grad(ops.EmbeddingLookup())(table, ids, 4).tolist() == [[0, 0], [1, 1]]
    assert nn.Embedding(2, 2, True, table)(Tensor([5, -1, 1])).tolist() == [[0, 0], [0, 0], [3, 4]]


def test_lp_norm_is_at_least_epsilon():
    assert ops.LpNorm([0], 2, False, 0.5)(Tensor([0.1, 0.1])).item() == 0.5


def test_a_triplet_loss_takes_its_margin_in_the_call():
    x = ops.ones((1, 2))
    assert nn.TripletMarginLoss()(x, x, x, Tensor(0.25)).item() == 0.25


def test_an_image_is_padded_with_a_colour():
    padded = ds.vision.Pad((1, 0, 0, 0), (1, 2, 3))(np.zeros((1, 1, 3), np.uint8))
    assert padded.tolist() == [[[1, 2, 3], [0, 0, 0]]]


def test_least_squares_has_a_slope_by_its_regularizer_at_zero():
    def solution(l2):
        return ops.MatrixSolveLs()(Tensor([[2.0, 0.0]]), Tensor([[4.0]]), l2)[0, 0]  # 8 / (4 + l2)

    assert [f(Tensor(0.0, ms.float64)).item() for f in (solution, ms.grad(solution))] == pytest.approx([2, -0.5])


@pytest.mark.parametrize(
    "square",
    [
        ops.Custom(np.square, lambda shape: shape, lambda dtype: dtype, "pyfunc"),
        lambda x: ops.PyFunc(np.square, [ms.float32], [(1,)], [ms.float32], [(1,)])(x)[0],
    ],
)
def test_a_python_operator_needs_a_bprop_only_for_its_own_gradient(square):
    x = Tensor([3.0])
    assert ms.grad(lambda scale: scale * square(x))(x).tolist() == [9]
    with pytest.raises(NotImplementedError, match="bprop"):
        ms.grad(lambda x: square(x))(x)


def test_instance_norm_tracks_its_statistics_in_training():
    layer, x = nn.InstanceNorm1d(1, momentum=0.5), Tensor([[[0.0, 2.0]], [[1.0, 5.0]]])
    assert flat(layer(x)) == pytest.approx([-1, 1, -1, 1], abs=1e-4)
    layer.set_train()(x)
    assert (layer.moving_mean.item(), layer.moving_variance.item()) == (1, 3)


def test_a_failed_assert_shows_its_data(capsys):
    with pytest.raises(RuntimeError, match="assert failed"):
        ops.Assert(2)(Tensor(False), [Tensor([1, 2, 3])])
    assert "input data: [1 2]\n" in capsys.readouterr().out


def test_an_iterator_ends_after_its_epochs():
    rows = ds.NumpySlicesDataset([1, 2]).create_dict_iterator(num_epochs=2)
    assert [len(list(rows)), len(list(rows))] == [2, 2]
    with pytest.raises(RuntimeError, match="num_epochs=2"):
        next(rows)


def test_batch_sampler_and_collate_fn():
    def values(**options):
        return [x.tolist() for (x,) in ds.GeneratorDataset([1, 2, 3], "x", batch_sampler=[[2, 0], [1]], **options)]

    assert values() == [[3, 1], [2]]
    assert values(collate_fn=lambda xs: (np.array(xs) * 10,)) == [[30, 10], [20]]


def test_column_types_are_checked():
    assert len(list(ds.GeneratorDataset([np.int32(1)], ["x"], [ms.int32]))) == 1
    with pytest.raises(RuntimeError, match="column_types"):
        list(ds.GeneratorDataset([np.int32(1)], ["x"], [ms.float32]))


def test_shards_of_a_text_file_by_position(tmp_path):
    (tmp_path / "lines").write_text("a\nb\nc\nd\n")
    assert [str(text) for (text,) in ds.TextFileDataset(tmp_path / "lines", None, 1, False, 2, 1)] == ["b", "d"]


def test_what_cannot_be_honoured_is_named():
    with pytest.raises(NotImplementedError, match="'callbacks' of Dataset.map"):
        ds.NumpySlicesDataset([1]).map(abs, callbacks=[object()])


def test_activations_in_place_write_their_input():
    from mindspore.ops import auto_generate

    for name, function, arguments in [
        ("InplaceReLU", ops.relu, ()),
        ("InplaceElu", ops.elu, ()),
        ("InplaceSiLU", ops.silu, ()),
        ("InplaceHardtanh", ops.hardtanh, ()),
        ("InplaceThreshold", ops.threshold, (0.5, 7.0)),
        ("InplaceStopGradient", ops.stop_gradient, ()),
    ]:
        x = Tensor([-2.0, 0.25, 3.0])
        expected = function(x, *arguments).tolist()
        getattr(auto_generate, name)()(x, *arguments)
        assert x.tolist() == expected


def test_primitives_are_found_in_the_modules_where_mindspore_has_them():
    from mindspore.ops.operations import nn_ops

    assert nn_ops.Conv2D is ops.Conv2D and ops.operations.math_ops.Add is ops.Add


def test_functions_of_the_array_core_take_mindspores_keywords():
    x = Tensor([-1.0, 2.0])
    assert ops.real(input=x).tolist() == [-1.0, 2.0]
    assert ops.where(condition=x > 0, input=x, other=0.0).tolist() == [0.0, 2.0]
