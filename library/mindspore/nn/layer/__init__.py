"""The layers of a network."""

from mindspore.nn.layer.activation import (
    CELU, ELU, FastGelu, GELU, get_activation, GLU, Hardtanh, HShrink, HSigmoid, HSwish, LeakyReLU, LogSigmoid,
    LogSoftmax, LRN, Mish, PReLU, ReLU, ReLU6, RReLU, SeLU, Sigmoid, SiLU, Softmax, Softmax2d, Softmin, SoftShrink,
    Softsign, Tanh, Tanhshrink, Threshold,
)  # fmt: skip
from mindspore.nn.layer.basic import (
    BiDense, ChannelShuffle, ConstantPad1d, ConstantPad2d, ConstantPad3d, Dense, Dropout, Dropout1d, Dropout2d,
    Dropout3d, Embedding, Flatten, Identity, L1Regularizer, OneHot, Pad, PixelShuffle, PixelUnshuffle, ReflectionPad1d,
    ReflectionPad2d, ReflectionPad3d, ReplicationPad1d, ReplicationPad2d, ReplicationPad3d, Roll, Tril, Triu, Unflatten,
    Upsample, ZeroPad2d,
)  # fmt: skip
from mindspore.nn.layer.combined import Conv2dBnAct, DenseBnAct, TimeDistributed
from mindspore.nn.layer.container import CellDict, CellList, SequentialCell
from mindspore.nn.layer.conv import Conv1d, Conv1dTranspose, Conv2d, Conv2dTranspose, Conv3d, Conv3dTranspose
from mindspore.nn.layer.math import (
    ClipByNorm, DiGamma, LBeta, LGamma, MatMul, Moments, Norm, ReduceLogSumExp,
)  # fmt: skip
from mindspore.nn.layer.normalization import (
    BatchNorm1d, BatchNorm2d, BatchNorm3d, GroupNorm, InstanceNorm1d, InstanceNorm2d, InstanceNorm3d, LayerNorm,
)  # fmt: skip
from mindspore.nn.layer.pooling import (
    AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d, AdaptiveMaxPool1d, AdaptiveMaxPool2d, AdaptiveMaxPool3d,
    AvgPool1d, AvgPool2d, AvgPool3d, LPPool1d, LPPool2d, MaxPool1d, MaxPool2d, MaxPool3d, MaxUnpool1d, MaxUnpool2d,
    MaxUnpool3d,
)  # fmt: skip
from mindspore.nn.layer.recurrent import GRU, GRUCell, LSTM, LSTMCell, RNN, RNNCell
from mindspore.nn.layer.transformer import (
    MultiheadAttention, Transformer, TransformerDecoder, TransformerDecoderLayer, TransformerEncoder,
    TransformerEncoderLayer,
)  # fmt: skip
