"""Training loops, their callbacks and metrics, and checkpoints."""

from mindspore.amp import DynamicLossScaleManager, FixedLossScaleManager, build_train_network
from mindspore.train.callback import (
    Callback, CheckpointConfig, EarlyStopping, History, LambdaCallback, LearningRateScheduler, LossMonitor,
    ModelCheckpoint, ReduceLROnPlateau, RunContext, TimeMonitor,
)  # fmt: skip
from mindspore.nn.metrics import (
    F1, MAE, MSE, Accuracy, ConfusionMatrix, Fbeta, Loss, Metric, Perplexity, Precision, Recall,
    Top1CategoricalAccuracy, Top5CategoricalAccuracy, TopKCategoricalAccuracy, get_metric_fn, rearrange_inputs,
)  # fmt: skip
from mindspore.train.model import Model
from mindspore.train.serialization import (
    ckpt_to_safetensors, load_checkpoint, load_param_into_net, safetensors_to_ckpt, save_checkpoint,
)  # fmt: skip
from mindspore.nn.graph_file import export, load
