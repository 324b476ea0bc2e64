"""Recurrent cells, and the layers that run them over a sequence."""

from typing import Any

from mindspore._arguments import one_of, positive_int, within
from mindspore.common.dtype import Type, float32
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import Tensor
from mindspore.nn.cell import Cell
from mindspore.nn.layer.basic import weight_of
from mindspore.ops import function as F

# The hidden state, and for an LSTM the cell state after it.
State = tuple[Tensor, ...]

_GATES = {"tanh": 1, "relu": 1, "gru": 3, "lstm": 4}


def _step(kind: str, from_input: Tensor, state: State, weight: Tensor, bias: Tensor | None) -> State:
    from_state = F.dense(state[0], weight, bias)
    if kind == "lstm":
        admit, forget, candidate, emit = F.chunk(from_input + from_state, 4, -1)
        memory = F.sigmoid(forget) * state[1] + F.sigmoid(admit) * F.tanh(candidate)
        return F.sigmoid(emit) * F.tanh(memory), memory
    if kind == "gru":
        (x_reset, x_keep, x_new), (h_reset, h_keep, h_new) = F.chunk(from_input, 3, -1), F.chunk(from_state, 3, -1)
        new = F.tanh(x_new + F.sigmoid(x_reset + h_reset) * h_new)
        return (new + F.sigmoid(x_keep + h_keep) * (state[0] - new),)
    return ((F.tanh if kind == "tanh" else F.relu)(from_input + from_state),)


def _weights(kind: str, inputs: int, hidden: int, has_bias: bool, dtype: Type, suffix: str = "") -> list[Parameter]:
    rows = _GATES[kind] * positive_int(hidden, "hidden_size")
    shapes: dict[str, Any] = {"weight_ih": (rows, positive_int(inputs, "input_size")), "weight_hh": (rows, hidden)}
    if has_bias:
        shapes.update(bias_ih=rows, bias_hh=rows)
    return [weight_of(None, shape, hidden, dtype, name + suffix) for name, shape in shapes.items()]


class _RecurrentCell(Cell):
    _kind = "tanh"
    bias_ih = bias_hh = None

    def __init__(self, input_size: int, hidden_size: int, has_bias: bool = True, dtype: Type = float32) -> None:
        self.input_size, self.hidden_size, self.has_bias = input_size, hidden_size, has_bias
        for weight in _weights(self._kind, input_size, hidden_size, has_bias, dtype):
            setattr(self, weight.name, weight)

    def construct(self, x: Tensor, hx: Any) -> Any:
        from_input = F.dense(x, self.weight_ih, self.bias_ih)
        state = _step(self._kind, from_input, hx if self._kind == "lstm" else (hx,), self.weight_hh, self.bias_hh)
        return state if self._kind == "lstm" else state[0]

    def extend_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"


class RNNCell(_RecurrentCell):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        has_bias: bool = True,
        nonlinearity: str = "tanh",
        dtype: Type = float32,
    ) -> None:
        self._kind = one_of(nonlinearity, ("tanh", "relu"), "nonlinearity")
        super().__init__(input_size, hidden_size, has_bias, dtype)


class GRUCell(_RecurrentCell):
    _kind = "gru"


class LSTMCell(_RecurrentCell):
    _kind = "lstm"


class _Recurrent(Cell):
    _kind = "tanh"

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        has_bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        dtype: Type = float32,
    ) -> None:
        self.input_size, self.hidden_size, self.has_bias = input_size, hidden_size, has_bias
        self.num_layers = positive_int(num_layers, "num_layers")
        self.batch_first, self.bidirectional = batch_first, bidirectional
        self.dropout = within(dropout, 0, 1, "dropout")
        suffixes = ("", "_reverse")[: 1 + bidirectional]
        sizes = [input_size] + [hidden_size * len(suffixes)] * (num_layers - 1)
        runs = [
            _weights(self._kind, size, hidden_size, has_bias, dtype, f"_l{depth}{suffix}")
            for depth, size in enumerate(sizes)
            for suffix in suffixes
        ]
        for name, weights in zip(("w_ih_list", "w_hh_list", "b_ih_list", "b_hh_list"), zip(*runs)):
            setattr(self, name, ParameterTuple(weights))

    def construct(self, x: Tensor, hx: Any = None, seq_length: Tensor | None = None) -> tuple[Tensor, Any]:
        if x.ndim != 3 or x.shape[2] != self.input_size:
            raise ValueError(f"{self.cls_name} takes 3 axes with {self.input_size} features, not the shape {x.shape}")
        x = x.swapaxes(0, 1) if self.batch_first else x
        directions, is_lstm = 1 + self.bidirectional, self._kind == "lstm"
        shape = (self.num_layers * directions, x.shape[1], self.hidden_size)
        initial = (F.zeros(shape, x.dtype),) * (1 + is_lstm) if hx is None else hx if is_lstm else (hx,)
        if initial[0].shape != shape:
            raise ValueError(f"the initial state must have shape {shape}, but has {initial[0].shape}")
        finals = []
        for depth in range(self.num_layers):
            outputs = []
            for run in range(depth * directions, (depth + 1) * directions):
                backward = run % directions == 1
                y, final = self._run(run, _reversed(x, seq_length) if backward else x, initial, seq_length)
                outputs.append(_reversed(y, seq_length) if backward else y)
                finals.append(final)
            x = F.dropout(F.cat(outputs, 2), self.dropout, self.training and depth + 1 < self.num_layers)
        last = tuple([F.stack(each) for each in zip(*finals)])
        return x.swapaxes(0, 1) if self.batch_first else x, last if is_lstm else last[0]

    def _run(self, run: int, x: Tensor, initial: State, lengths: Tensor | None) -> tuple[Tensor, State]:
        """Past its length, a sequence keeps its state and gives zeros."""
        weight, bias = self._cast(self.w_hh_list[run]), self._cast(self.b_hh_list[run]) if self.has_bias else None
        inputs = F.dense(x, self._cast(self.w_ih_list[run]), self._cast(self.b_ih_list[run]) if self.has_bias else None)
        state = tuple([each[run] for each in initial])
        outputs = F.zeros((len(x), *state[0].shape), x.dtype)
        for t in range(len(x)):
            new = _step(self._kind, inputs[t], state, weight, bias)
            if lengths is None:
                state, outputs[t] = new, new[0]
            else:
                live = (lengths > t)[:, None]
                state, outputs[t] = tuple([F.where(live, a, b) for a, b in zip(new, state)]), F.where(live, new[0], 0)
        return outputs, state


def _reversed(x: Tensor, lengths: Tensor | None) -> Tensor:
    return x[::-1] if lengths is None else F.reverse_sequence(x, lengths, 0, 1)


class RNN(_Recurrent):
    def __init__(self, *args: Any, nonlinearity: str = "tanh", **kwargs: Any) -> None:
        self._kind = one_of(nonlinearity, ("tanh", "relu"), "nonlinearity")
        super().__init__(*args, **kwargs)


class GRU(_Recurrent):
    _kind = "gru"


class LSTM(_Recurrent):
    _kind = "lstm"
