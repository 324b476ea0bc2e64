"""`export` and `load`: a network's graph and Parameters in one file.

The file holds msc's IR and not MindSpore's, so each reads only its own. It is a line that names the format, a line of
JSON that describes the Parameters and the outputs, the bytes of the Parameters, and then the IR.
"""

import json
import os
import warnings
from collections.abc import Iterator
from typing import Any

import _host
import _msc
from _unused import refuse
from mindspore.common._dialect import GRAPH
from mindspore.common._signature import Signature
from mindspore.common._trees import leaves, mapped_tensors, rebuilt
from mindspore.common.dtype import float64
from mindspore.common.parameter import Parameter, ParameterTuple
from mindspore.common.tensor import DeclaredTensor, Tensor
from mindspore.nn.cell import Cell

_FORMAT = b"msc graph 1"
_SAMPLE_EXTENT = 2  # Stands for a symbolic one, which the graph never sees.


def _form_of(tree: Any, tensors: list[Tensor]) -> Any:
    """The tree as JSON can hold it. Its tensors and run-time numbers go to `tensors`."""
    if isinstance(tree, (tuple, list)):
        return ["tuple" if isinstance(tree, tuple) else "list", [_form_of(item, tensors) for item in tree]]
    if isinstance(tree, dict):
        return ["dict", [_form_of(pair, tensors) for pair in tree.items()]]
    if isinstance(tree, Tensor) or (isinstance(tree, (int, float)) and not _msc.is_known(tree)):
        tensors.append(_msc.array(Tensor, tree, float64._code if isinstance(tree, float) else None))
        return ["tensor" if isinstance(tree, Tensor) else "number", None]
    if tree is not None and not isinstance(tree, (int, float, str)):
        raise TypeError(f"an exported network cannot return a {type(tree).__name__}")
    return ["constant", tree]


def _tree_of(form: Any, tensors: Iterator[Tensor]) -> Any:
    kind, parts = form
    if kind in ("tensor", "number"):
        return next(tensors) if kind == "tensor" else next(tensors).item()
    if kind == "constant":
        return parts
    return {"tuple": tuple, "list": list, "dict": dict}[kind]([_tree_of(part, tensors) for part in parts])


def _sample(x: Tensor) -> tuple[Tensor, Any]:
    """A tensor with data, and its symbolic axes."""
    if not isinstance(x, DeclaredTensor):
        return x, None
    if x.extents is None:
        raise NotImplementedError("msc cannot export a network for inputs of unknown rank")
    shape = [_SAMPLE_EXTENT if extent < 0 else extent for extent in x.shape]
    return _msc.full(Tensor, shape, 0, x._code), [-1 if extent < 0 else None for extent in x.shape]


def state_of(function: Any, arguments: Any, dialect: _msc.Dialect | None) -> list[Tensor]:
    """The tensors whose values last from call to call, such as Parameters and the generator's. Arguments are copies."""

    def call(*tree: Any) -> None:
        function(*mapped_tensors(lambda leaf: leaf.copy(), tree))

    return _msc.tensors_written_by(call, arguments, dialect)


def export(net: Any, *inputs: Any, file_name: str, file_format: str, **kwargs: Any) -> None:
    refuse("export", **kwargs)
    if file_format.upper() != "MINDIR":
        raise NotImplementedError(f"msc does not write the format {file_format!r}: `msc build` makes a native library")
    declared: Signature | None = getattr(net, "_signature", None)
    samples = [_sample(x) for x in leaves(inputs if declared is None else declared.declared)]
    parameters: list[Any] = list(net.get_parameters()) if isinstance(net, Cell) else []
    described = [[p.name, p._code, p.shape, p.nbytes, p.requires_grad] for p in parameters]
    listed = {id(parameter) for parameter in parameters}
    for x in state_of(net, rebuilt(inputs, iter([sample for sample, _ in samples])), GRAPH):
        if id(x) not in listed:
            described.append([f"state.{len(parameters)}", x._code, x.shape, Tensor(x).nbytes, False])
            parameters.append(x)

    def graph(*tensors: Tensor) -> tuple[str, list[Tensor]]:
        for parameter, value in zip(parameters, tensors[len(samples) :]):
            _msc.assign(parameter, value)
        outputs: list[Tensor] = []
        form = _form_of(net(*rebuilt(inputs, iter(tensors))), outputs)
        return json.dumps(form), outputs + [parameter.copy() for parameter in parameters]

    arguments = [x for x, _ in samples] + [Tensor(parameter) for parameter in parameters]
    form, ir = _msc.save_graph(graph, arguments, GRAPH, [axes for _, axes in samples])
    header = [json.loads(form), described]
    pieces = [_FORMAT, b"\n", json.dumps(header).encode(), b"\n", *parameters, ir.encode()]
    path = os.fspath(file_name).removesuffix(".mindir") + ".mindir"
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    _host.replace_file(path, pieces)
    warnings.warn(f"{path} holds msc's IR: msc loads it, but MindSpore and MindSpore Lite do not", stacklevel=2)


class Graph:
    def __init__(self, data: bytes) -> None:
        header, _, body = data.partition(b"\n")
        self.form, described = json.loads(header.decode())
        self.parameters, start = [], 0
        for name, code, shape, size, requires_grad in described:
            value = _msc.from_bytes(Tensor, body[start : start + size], code, shape)
            self.parameters.append(Parameter(value, name, requires_grad))
            start += size
        self.run = _msc.load_graph(body[start:].decode())


def load(file_name: str, **kwargs: Any) -> Graph:
    refuse("load", **kwargs)
    if not os.fspath(file_name).endswith(".mindir") or not os.path.isfile(file_name):
        raise ValueError(f"{file_name} is not an existing .mindir file")
    with open(file_name, "rb") as file:
        if file.read(len(_FORMAT) + 1) != _FORMAT + b"\n":
            raise NotImplementedError(f"msc did not export {file_name}, and cannot read MindSpore's own IR")
        try:
            return Graph(file.read())
        except (TypeError, ValueError) as error:
            raise ValueError(f"{file_name} is damaged: {error}") from None


class GraphCell(Cell):
    def __init__(self, graph: Graph, params_init: dict[str, Tensor] | None = None) -> None:
        if not isinstance(graph, Graph):
            raise TypeError(f"a GraphCell takes the result of `load`, not {type(graph).__name__}")
        self._form, self._run = graph.form, graph.run
        self._weights = ParameterTuple([parameter.clone() for parameter in graph.parameters])
        for weight in self._weights:
            if weight.name in (params_init or {}):
                weight.set_data((params_init or {})[weight.name])

    def construct(self, *inputs: Any) -> Any:
        results = iter(self._run(*inputs, *self._weights))
        outputs = _tree_of(self._form, results)
        for weight, value in zip(self._weights, results):
            _msc.assign(weight, value)
        return outputs
