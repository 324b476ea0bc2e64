"""Networks: Cell, layers, losses and optimizers."""

from mindspore.nn.cell import Cell
from mindspore.nn.dynamic_lr import (
    cosine_decay_lr, exponential_decay_lr, inverse_decay_lr, natural_exp_decay_lr, piecewise_constant_lr,
    polynomial_decay_lr, warmup_lr,
)  # fmt: skip
from mindspore.nn.grad import Jvp, Vjp
from mindspore.nn.layer import *
from mindspore.nn.learning_rate_schedule import (
    CosineDecayLR, ExponentialDecayLR, InverseDecayLR, LearningRateSchedule, NaturalExpDecayLR, PolynomialDecayLR,
    WarmUpLR,
)  # fmt: skip
from mindspore.nn.loss import (
    BCELoss, BCEWithLogitsLoss, CosineEmbeddingLoss, CrossEntropyLoss, CTCLoss, DiceLoss, GaussianNLLLoss,
    HingeEmbeddingLoss, HuberLoss, KLDivLoss, L1Loss, LossBase, MAELoss, MarginRankingLoss, MSELoss,
    MultiLabelSoftMarginLoss, MultiMarginLoss, NLLLoss, PoissonNLLLoss, RMSELoss, SmoothL1Loss, SoftMarginLoss,
    SoftmaxCrossEntropyWithLogits, TripletMarginLoss, TripletMarginWithDistanceLoss,
)  # fmt: skip
from mindspore.nn.optim import *
from mindspore.nn.grad_reducer import DistributedGradReducer
from mindspore.nn.graph_file import GraphCell
from mindspore.nn.metrics import (
    F1, MAE, MSE, Accuracy, ConfusionMatrix, Fbeta, Loss, Metric, Precision, Recall, Top1CategoricalAccuracy,
    Top5CategoricalAccuracy, TopKCategoricalAccuracy, Perplexity, get_metric_fn, rearrange_inputs,
)  # fmt: skip
from mindspore.nn.wrap import (
    DynamicLossScaleUpdateCell, FixedLossScaleUpdateCell, ForwardValueAndGrad, ParameterUpdate, TrainOneStepCell,
    TrainOneStepWithLossScaleCell, WithEvalCell, WithGradCell, WithLossCell,
)  # fmt: skip
