"""Normalization layers."""

from typing import Any

from mindspore._arguments import one_of, positive_int, within
from mindspore._typing import Ints
from mindspore.common.dtype import Type, float32
from mindspore.common.initializer import initializer
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.ops import function as F
from mindspore.ops.function.normalization import affine, per_channel, standardized, track


def _parameter(init: Any, shape: Ints, dtype: Type, name: str, trained: bool = True) -> Parameter:
    return Parameter(initializer(init, shape, dtype), name, trained)


class _BatchNorm(Cell):
    """`momentum` is the weight of the running statistics, and not of the batch's."""

    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float = 0.9,
        affine: bool = True,
        gamma_init: Any = "ones",
        beta_init: Any = "zeros",
        moving_mean_init: Any = "zeros",
        moving_var_init: Any = "ones",
        use_batch_statistics: bool | None = None,
        data_format: str = "NCHW",
        dtype: Type = float32,
    ) -> None:
        self.num_features = positive_int(num_features, "num_features")
        self.eps = eps
        self.momentum = 1 - within(momentum, 0, 1, "momentum")
        self.use_batch_statistics = use_batch_statistics
        self.format = one_of(data_format, ("NCHW", "NHWC", "NCDHW"), "data_format")
        self.moving_mean = _parameter(moving_mean_init, num_features, dtype, "mean", False)
        self.moving_variance = _parameter(moving_var_init, num_features, dtype, "variance", False)
        self.gamma = _parameter(gamma_init, num_features, dtype, "gamma", affine)
        self.beta = _parameter(beta_init, num_features, dtype, "beta", affine)

    def construct(self, x: Tensor) -> Tensor:
        if x.ndim not in self._ranks:
            raise ValueError(f"{self.cls_name} takes a rank in {list(self._ranks)}, but the input has shape {x.shape}")
        training = self.training if self.use_batch_statistics is None else self.use_batch_statistics
        state = self.moving_mean, self.moving_variance, self.gamma, self.beta, training, self.momentum, self.eps
        if self.format == "NHWC":
            return F.movedim(F.batch_norm(F.movedim(x, -1, 1), *state), 1, -1)
        return F.batch_norm(x, *state)

    def extend_repr(self) -> str:
        return (
            f"num_features={self.num_features}, eps={self.eps}, momentum={1 - self.momentum}, gamma={self.gamma}, "
            f"beta={self.beta}, moving_mean={self.moving_mean}, moving_variance={self.moving_variance}"
        )


class BatchNorm1d(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _ranks: tuple[int, ...] = (4,)


class BatchNorm3d(Cell):
    """As in MindSpore, the Parameters are those of `bn2d`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        inner = BatchNorm2d(*args, **kwargs)
        inner._ranks = (4, 5)
        aliases = [parameter._alias for parameter in inner.get_parameters()]
        self.bn2d, self._aliases["bn2d"] = inner, ""
        for parameter, alias in zip(inner.get_parameters(), aliases):
            parameter._alias = alias

    def __getattr__(self, name: str) -> Any:
        if name not in ("gamma", "beta", "moving_mean", "moving_variance", "num_features", "eps", "momentum"):
            raise AttributeError(f"'{self.cls_name}' object has no attribute '{name}'")
        return getattr(self.bn2d, name)

    def construct(self, x: Tensor) -> Tensor:
        if x.ndim != 5:
            raise ValueError(f"BatchNorm3d takes a rank in [5], but the input has shape {x.shape}")
        return self.bn2d(x)


class LayerNorm(Cell):
    def __init__(
        self,
        normalized_shape: Ints,
        begin_norm_axis: int = -1,
        begin_params_axis: int = -1,
        gamma_init: Any = "ones",
        beta_init: Any = "zeros",
        epsilon: float = 1e-7,
        dtype: Type = float32,
    ) -> None:
        if not isinstance(normalized_shape, (tuple, list)):
            raise TypeError(f"'normalized_shape' must be a tuple or a list, not {type(normalized_shape).__name__}")
        self.normalized_shape = normalized_shape
        self.begin_norm_axis = begin_norm_axis
        self.begin_params_axis = begin_params_axis
        self.epsilon = epsilon
        self.gamma = _parameter(gamma_init, normalized_shape, dtype, "gamma")
        self.beta = _parameter(beta_init, normalized_shape, dtype, "beta")

    def construct(self, input_x: Tensor) -> Tensor:
        if input_x.shape[self.begin_params_axis :] != self.gamma.shape:
            raise ValueError(f"LayerNorm has weights of shape {self.gamma.shape}, but the input has {input_x.shape}")
        axes = tuple(range(input_x.ndim))[self.begin_norm_axis :]
        return affine(standardized(input_x, axes, self.epsilon)[0], self.gamma, self.beta, input_x)

    def extend_repr(self) -> str:
        return (
            f"normalized_shape={self.normalized_shape}, begin_norm_axis={self.begin_norm_axis}, "
            f"begin_params_axis={self.begin_params_axis}, gamma{self.gamma}, beta={self.beta}"
        )


class GroupNorm(Cell):
    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        gamma_init: Any = "ones",
        beta_init: Any = "zeros",
        dtype: Type = float32,
    ) -> None:
        if positive_int(num_channels, "num_channels") % positive_int(num_groups, "num_groups"):
            raise ValueError(f"{num_channels} channels do not divide into {num_groups} groups")
        self.num_groups, self.num_channels, self.eps = num_groups, num_channels, eps
        self.gamma = _parameter(gamma_init, num_channels, dtype, "gamma", affine)
        self.beta = _parameter(beta_init, num_channels, dtype, "beta", affine)

    def construct(self, x: Tensor) -> Tensor:
        return F.group_norm(x, self.num_groups, self.gamma, self.beta, self.eps)

    def extend_repr(self) -> str:
        return f"num_groups={self.num_groups}, num_channels={self.num_channels}"


class _InstanceNorm(GroupNorm):
    """Each sample is normalized by its own statistics, in training and in evaluation.

    Training also tracks the moving statistics, for checkpoints. `momentum` is the weight of the batch's.
    """

    def __init__(self, num_features: int, eps: float = 1e-5, momentum: float = 0.1, *args: Any, **kwargs: Any) -> None:
        self.momentum = within(momentum, 0, 1, "momentum")
        self.moving_mean = _parameter("zeros", num_features, float32, "mean", False)
        self.moving_variance = _parameter("ones", num_features, float32, "variance", False)
        super().__init__(num_features, num_features, eps, *args, **kwargs)

    def _upgrade(self, load: Load, /) -> None:
        if self.gamma in load.values:  # msc 0.1 stored no statistics.
            load.fill((self.moving_mean, self.moving_variance))

    def construct(self, x: Tensor) -> Tensor:
        weight, bias = per_channel(self.gamma, x), per_channel(self.beta, x)
        result, centre, variance = standardized(x.reshape(*x.shape[:2], -1), 2, self.eps)
        if self.training:
            count = result.shape[2]
            track(self.moving_mean, centre.mean(0), self.momentum)
            track(self.moving_variance, variance.mean(0) * (count / max(count - 1, 1)), self.momentum)
        return affine(result.reshape(x.shape), weight, bias, x)


class InstanceNorm1d(_InstanceNorm):
    pass


class InstanceNorm2d(_InstanceNorm):
    pass


class InstanceNorm3d(_InstanceNorm):
    pass
