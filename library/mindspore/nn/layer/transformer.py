"""Attention, and the transformer's layers."""

import copy
import math
from typing import Any

from _array.precision import rounded, widened
from mindspore._arguments import one_of
from mindspore.common.dtype import Type, bool_, float32
from mindspore.common.initializer import XavierNormal, XavierUniform, initializer
from mindspore.common.parameter import Parameter
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.basic import Dense
from mindspore.nn.layer.container import CellList
from mindspore.nn.layer.normalization import LayerNorm
from mindspore.ops import function as F


def _masked(scores: Tensor, mask: Tensor) -> Tensor:
    """A Bool mask is true where attention is not allowed, and any other is added."""
    return F.masked_fill(scores, mask, -math.inf) if mask.dtype is bool_ else scores + mask


class MultiheadAttention(Cell):
    in_proj_weight = in_proj_bias = bias_k = bias_v = None

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        has_bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        dtype: Type = float32,
    ) -> None:
        if embed_dim % num_heads:
            raise ValueError(f"an 'embed_dim' of {embed_dim} does not divide into {num_heads} heads")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout, self.add_zero_attn, self.batch_first = dropout, add_zero_attn, batch_first
        widths = {"q": embed_dim, "k": kdim or embed_dim, "v": vdim or embed_dim}
        if widths["k"] == widths["v"] == embed_dim:
            self.in_proj_weight = Parameter(initializer(XavierUniform(), (3 * embed_dim, embed_dim), dtype))
        else:
            for name, width in widths.items():
                setattr(self, f"{name}_proj_weight", Parameter(initializer(XavierUniform(), (embed_dim, width), dtype)))
        if has_bias:
            self.in_proj_bias = Parameter(F.zeros(3 * embed_dim, dtype))
        self.out_proj = Dense(embed_dim, embed_dim, has_bias=has_bias, dtype=dtype)
        if add_bias_kv:
            self.bias_k = Parameter(initializer(XavierNormal(), (1, 1, embed_dim), dtype))
            self.bias_v = Parameter(initializer(XavierNormal(), (1, 1, embed_dim), dtype))

    def _heads(self, x: Tensor, which: int, extra: Tensor | None) -> Tensor:
        """Projects (batch, position, feature) to (batch, head, position, feature)."""
        rows = slice(which * self.embed_dim, (which + 1) * self.embed_dim)
        packed = self.in_proj_weight
        weight = getattr(self, "qkv"[which] + "_proj_weight") if packed is None else packed[rows]
        x = F.dense(x, self._cast(weight), None if self.in_proj_bias is None else self._cast(self.in_proj_bias[rows]))
        if extra is not None:
            x = F.cat((x, F.broadcast_to(self._cast(extra), (len(x), 1, self.embed_dim))), 1)
        if which and self.add_zero_attn:
            x = F.pad(x, (0, 0, 0, 1))
        return x.reshape((*x.shape[:2], self.num_heads, self.head_dim)).swapaxes(1, 2)

    def construct(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
    ) -> tuple[Tensor, ...]:
        single = query.ndim == 2
        query, key, value = [
            x[None] if single else x if self.batch_first else x.swapaxes(0, 1) for x in (query, key, value)
        ]
        q, k, v = self._heads(query, 0, None), self._heads(key, 1, self.bias_k), self._heads(value, 2, self.bias_v)
        scores = (widened(q) / math.sqrt(self.head_dim)) @ widened(k).mT
        added = (0, (self.bias_k is not None) + self.add_zero_attn)
        if attn_mask is not None:
            mask = F.pad(attn_mask, added)
            scores = _masked(scores, mask.reshape(scores.shape) if mask.ndim == 3 else mask)
        if key_padding_mask is not None:
            scores = _masked(scores, F.pad(key_padding_mask, added)[..., None, None, :])
        weights = F.dropout(rounded(F.softmax(scores), v._code), self.dropout, self.training)
        output = self.out_proj((weights @ v).swapaxes(1, 2).reshape(query.shape))
        output = output[0] if single else output if self.batch_first else output.swapaxes(0, 1)
        if not need_weights:
            return (output,)
        weights = weights.mean(1) if average_attn_weights else weights
        return output, weights[0] if single else weights


class _Layer(Cell):
    _attentions: tuple[str, ...] = ()

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Any = "relu",
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        dtype: Type = float32,
    ) -> None:
        for name in self._attentions:
            setattr(self, name, MultiheadAttention(d_model, nhead, dropout, batch_first=batch_first, dtype=dtype))
        self.dense1 = Dense(d_model, dim_feedforward, dtype=dtype)
        self.dense2 = Dense(dim_feedforward, d_model, dtype=dtype)
        for number in range(1, len(self._attentions) + 2):
            setattr(self, f"norm{number}", LayerNorm((d_model,), epsilon=layer_norm_eps, dtype=dtype))
        if isinstance(activation, str):
            activation = getattr(F, one_of(activation, ("relu", "gelu"), "activation"))
        self.activation, self.dropout, self.norm_first = activation, dropout, norm_first

    def _dropped(self, x: Tensor) -> Tensor:
        return F.dropout(x, self.dropout, self.training)

    def _residual(self, norm: Cell, block: Any, x: Tensor) -> Tensor:
        return x + self._dropped(block(norm(x))) if self.norm_first else norm(x + self._dropped(block(x)))

    def _feed_forward(self, x: Tensor) -> Tensor:
        return self.dense2(self._dropped(self.activation(self.dense1(x))))


class TransformerEncoderLayer(_Layer):
    _attentions = ("self_attn",)

    def construct(self, src: Tensor, src_mask: Any = None, src_key_padding_mask: Any = None) -> Tensor:
        x = self._residual(self.norm1, lambda x: self.self_attn(x, x, x, src_key_padding_mask, False, src_mask)[0], src)
        return self._residual(self.norm2, self._feed_forward, x)


class TransformerDecoderLayer(_Layer):
    _attentions = ("self_attn", "multihead_attn")

    def construct(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Any = None,
        memory_mask: Any = None,
        tgt_key_padding_mask: Any = None,
        memory_key_padding_mask: Any = None,
    ) -> Tensor:
        def recall(x: Tensor) -> Tensor:
            return self.multihead_attn(x, memory, memory, memory_key_padding_mask, False, memory_mask)[0]

        x = self._residual(self.norm1, lambda x: self.self_attn(x, x, x, tgt_key_padding_mask, False, tgt_mask)[0], tgt)
        return self._residual(self.norm3, self._feed_forward, self._residual(self.norm2, recall, x))


class _Stack(Cell):
    def _build(self, layer: Cell, num_layers: int, norm: Cell | None) -> None:
        self.layers = CellList([copy.deepcopy(layer) for _ in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _through(self, x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        for layer in self.layers:
            x = layer(x, *args, **kwargs)
        return x if self.norm is None else self.norm(x)


class TransformerEncoder(_Stack):
    def __init__(self, encoder_layer: Cell, num_layers: int, norm: Cell | None = None) -> None:
        self._build(encoder_layer, num_layers, norm)

    def construct(self, src: Tensor, src_mask: Any = None, src_key_padding_mask: Any = None) -> Tensor:
        return self._through(src, src_mask, src_key_padding_mask)


class TransformerDecoder(_Stack):
    def __init__(self, decoder_layer: Cell, num_layers: int, norm: Cell | None = None) -> None:
        self._build(decoder_layer, num_layers, norm)

    def construct(self, tgt: Tensor, memory: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        return self._through(tgt, memory, *args, **kwargs)


class Transformer(Cell):
    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Any = "relu",
        custom_encoder: Cell | None = None,
        custom_decoder: Cell | None = None,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        dtype: Type = float32,
    ) -> None:
        def stack(kind: Any, layer: Any, count: int) -> Cell:
            options = dim_feedforward, dropout, activation, layer_norm_eps, batch_first, norm_first, dtype
            return kind(
                layer(d_model, nhead, *options), count, LayerNorm((d_model,), epsilon=layer_norm_eps, dtype=dtype)
            )

        self.encoder = custom_encoder or stack(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        self.decoder = custom_decoder or stack(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        for weight in self.get_parameters():
            if weight.ndim > 1:
                weight.set_data(initializer(XavierUniform(), weight.shape, weight.dtype))

    def construct(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Any = None,
        tgt_mask: Any = None,
        memory_mask: Any = None,
        src_key_padding_mask: Any = None,
        tgt_key_padding_mask: Any = None,
        memory_key_padding_mask: Any = None,
    ) -> Tensor:
        memory = self.encoder(src, src_mask, src_key_padding_mask)
        return self.decoder(tgt, memory, tgt_mask, memory_mask, tgt_key_padding_mask, memory_key_padding_mask)
