"""Cell, the base of every network: a tree of Parameters and Cells, whose `construct` is compiled when it is called."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import _msc
from _unused import hints
from mindspore import context
from mindspore._arguments import one_of
from mindspore._typing import Function
from mindspore.common import _calls, _dialect
from mindspore.common._custom_gradients import with_gradient, with_weight_gradients
from mindspore.common._signature import Signature
from mindspore.common.dtype import Type, bfloat16, float16, float32
from mindspore.common.parameter import UNNAMED, Parameter, ParameterTuple, are_distinct
from mindspore.common.tensor import Tensor
from mindspore.nn._loading import Load
from mindspore.nn._matching import best_match, keys_of
from mindspore.nn.hooks import Handle, Hooks, cast_floats
from mindspore.ops.function.graph import assign


class Cell:
    training = False
    requires_grad = False
    _is_jit = True  # A call is compiled, so it can be the entry of `msc run --grad`.
    _auto_prefix = True
    _is_strict: bool | None = None
    _scope: str | None = None
    _flags: tuple[str, ...] = ()
    bprop_debug = False
    _declared: Signature | None = None
    _hooks: Hooks | None = None
    _compute_dtype: Type | None = None
    _has_run = False
    _unnamed_members = 0
    _params: dict[str, Parameter]
    _cells: dict[str, Cell]
    _buffers: dict[str, bool]  # Whether each belongs in `state_dict`.
    _aliases: dict[str, str]  # What stands for a key of `_params` or `_cells` in a Parameter's alias, if not that key.

    if TYPE_CHECKING:  # Members are also set by name.

        def __getattr__(self, name: str) -> Any: ...

    def __new__(cls, *_args: Any, **_kwargs: Any) -> Any:
        self = object.__new__(cls)
        for registry in ("_params", "_cells", "_buffers", "_aliases"):
            object.__setattr__(self, registry, {})
        return self

    def __init__(self, auto_prefix: bool = True, flags: Any = None) -> None:
        hints(flags)
        if not auto_prefix:
            self._auto_prefix = False

    def construct(self, *_args: Any, **_kwargs: Any) -> Any:
        raise AttributeError(f"the Cell '{type(self).__name__}' does not define 'construct'")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _msc.staging():
            return self._forward(*args, **kwargs)
        if not self._has_run:
            self._settle_names()
        if context.graph_mode or hasattr(self.construct, "_is_jit"):
            signature = self._signature
            axes = None if signature is None else signature.check(args)
            compiled = _msc.Compiled(self._forward, _dialect.GRAPH, axes)
        else:
            compiled = _msc.Compiled(self._forward, None)
        result = compiled(*args, **kwargs)
        _calls.last = (self, args, kwargs)
        if _msc.holds_dict(result) and (context.graph_mode or hasattr(self.construct, "_is_jit")):
            return _dialect.with_syntax_level(result, self._is_strict)
        return result

    compile_and_run = __call__

    def _forward(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._compute_dtype is not None:
            args = cast_floats(args, self._compute_dtype)
        if self._hooks is not None:
            return self._hooks.around(self, args, kwargs)
        return self._construct(args, kwargs)

    def _construct(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        backward = getattr(self, "bprop", None)
        if backward is None:
            return self.construct(*args, **kwargs)
        if weights := getattr(self, "internal_params", None):
            return with_weight_gradients(self.construct, backward, (*args, *kwargs.values()), weights)
        return with_gradient(self.construct, backward, (*args, *kwargs.values()))

    def _cast(self, weight: Any) -> Any:
        """A weight in the dtype that `to_float` asked for."""
        return weight if self._compute_dtype is None else cast_floats(weight, self._compute_dtype)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._params and isinstance(value, (Tensor, int, float)):
            if _msc.staging() or not isinstance(value, Parameter):
                old = self._params[name]
                assign(old, value) if _msc.staging() else old.set_data(value)
                return
        if _msc.staging() and not isinstance(value, (Parameter, ParameterTuple, Cell)):
            object.__setattr__(self, name, value)
            return
        if not isinstance(value, Parameter):
            self._params.pop(name, None)
        if not isinstance(value, Cell):
            self._cells.pop(name, None)
        if isinstance(value, Parameter):
            self._adopt_parameter(name, value)
        elif isinstance(value, Cell):
            self._adopt_cell(name, value)
        elif isinstance(value, ParameterTuple):
            for parameter in value:
                self._adopt_member(parameter)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        for registry in (self._params, self._cells, self._buffers, self._aliases):
            registry.pop(name, None)
        object.__delattr__(self, name)

    def _adopt_parameter(self, name: str, parameter: Parameter) -> None:
        if parameter._is_unnamed:
            parameter._name = name
        if parameter._alias == UNNAMED:
            parameter._alias = name
        self._params[name] = parameter

    def _adopt_member(self, parameter: Parameter) -> None:
        """A member of a ParameterTuple goes by its own name."""
        if parameter._is_unnamed:
            self._unnamed_members += 1
            parameter._name = f"{UNNAMED}${self._unnamed_members}"
        if parameter._alias == UNNAMED:
            parameter._alias = f"{UNNAMED}${1 + len([name for name in self._params if '$' in name])}"
        name, alias = parameter._name, parameter._alias
        while self._params.get(name, parameter) is not parameter:
            parameter._has_namesake = True
            alias += "_" * (self._aliases.get(name, name) == alias)
            name += "_"
        self._params[name] = parameter
        if alias != name:
            self._aliases[name] = alias

    def _adopt_cell(self, name: str, cell: Cell) -> None:
        self._cells[name] = cell
        if self._auto_prefix:
            cell.update_parameters_name(name + ".")

    def __repr__(self) -> str:
        lines = self.extend_repr().splitlines() + [f"({name}): {cell!r}" for name, cell in self._cells.items()]
        if not self._cells and len(lines) < 2:
            return f"{type(self).__name__}({''.join(lines)})"
        return f"{type(self).__name__}(\n  " + "\n".join(lines).replace("\n", "\n  ") + "\n)"

    def extend_repr(self) -> str:
        return ""

    @property
    def cls_name(self) -> str:
        return type(self).__name__

    @property
    def _signature(self) -> Signature | None:
        if self._declared is not None:
            return self._declared
        own = getattr(self.construct, "_signature", None)
        return own and Signature(own.declared[1:], self.construct)

    def set_inputs(self, *inputs: Any) -> None:
        self._declared = Signature(inputs, self.construct)

    def get_inputs(self) -> tuple[Any, ...] | None:
        return None if self._declared is None else self._declared.declared

    def cells(self) -> list[Cell]:
        return list(self.name_cells().values())

    def name_cells(self) -> dict[str, Cell]:
        names = {id(cell): name for name, cell in reversed(self._cells.items())}
        return {name: cell for name, cell in self._cells.items() if names[id(cell)] == name}

    def _tree(self, path: str, found: dict[int, tuple[str, Cell]]) -> dict[int, tuple[str, Cell]]:
        if id(self) not in found:
            found[id(self)] = (path, self)
            for name, cell in self._cells.items():
                cell._tree(f"{path}.{name}" if path else name, found)
        return found

    def cells_and_names(self, cells: Any = None, name_prefix: str = "") -> Iterator[tuple[str, Cell]]:
        """Leaves out `cells`, and what lies beneath them alone."""
        skipped = {id(cell): ("", cell) for cell in cells or ()}
        return iter(list(self._tree(name_prefix, dict(skipped)).values())[len(skipped) :])

    def get_sub_cell(self, target: str) -> Cell:
        cell = self
        for name in target.split(".") if target else ():
            if name not in cell._cells:
                raise AttributeError(f"{cell.cls_name} has no Cell named '{name}'")
            cell = cell._cells[name]
        return cell

    def _paths(self, prefix: str = "", recurse: bool = True) -> list[tuple[str, Parameter]]:
        """Each Parameter once, listed or not, with the attributes that lead to it."""
        found: dict[int, tuple[str, Parameter]] = {}
        for path, cell in self.cells_and_names(None, prefix) if recurse else [(prefix, self)]:
            for name, parameter in cell._params.items():
                found.setdefault(id(parameter), (f"{path}.{name}" if path else name, parameter))
        return list(found.values())

    def parameters_and_names(self, name_prefix: str = "", expand: bool = True) -> Iterator[tuple[str, Parameter]]:
        return iter([pair for pair in self._paths(name_prefix, expand) if pair[1]._is_listed])

    def get_parameters(self, expand: bool = True) -> Iterator[Parameter]:
        return iter([parameter for _, parameter in self.parameters_and_names("", expand)])

    def trainable_params(self, recurse: bool = True) -> list[Parameter]:
        return [parameter for parameter in self.get_parameters(recurse) if parameter.requires_grad]

    def untrainable_params(self, recurse: bool = True) -> list[Parameter]:
        return [parameter for parameter in self.get_parameters(recurse) if not parameter.requires_grad]

    def parameters_dict(self, recurse: bool = True) -> dict[str, Parameter]:
        return {key: parameter for key, parameter in self._keyed(recurse).items() if parameter._is_listed}

    def _keyed(self, recurse: bool = True) -> dict[str, Parameter]:
        """The Parameters by their names or, if that would lose one, by those that the first call will give them."""
        paths = self._paths("", recurse)
        parameters = [parameter for _, parameter in paths]
        keys = [parameter._name for parameter in parameters]
        if not are_distinct(keys) and any([parameter._has_namesake for parameter in parameters]):
            keys = [parameter._alias for parameter in parameters]
        return dict(zip(keys, parameters) if are_distinct(keys) else paths)

    def _settle_names(self) -> None:
        """MindSpore's first call of a Cell renames all its Parameters by their paths, if two have one name."""
        for _, cell in self.cells_and_names():
            object.__setattr__(cell, "_has_run", True)
        if not any([parameter._has_namesake for _, parameter in self._paths()]):
            self.check_names_and_refresh_name()

    def check_names_and_refresh_name(self) -> None:
        for key, parameter in self._keyed().items():
            parameter._name = key

    def check_names(self) -> None:
        if not are_distinct([parameter.name for parameter in self.get_parameters()]):
            raise ValueError(f"two Parameters of {self.cls_name} have the same name")

    def update_parameters_name(self, prefix: str = "", recurse: bool = True) -> None:
        self._set_names(prefix, recurse)
        self._set_aliases(prefix, recurse)

    def _set_names(self, prefix: str, recurse: bool = True) -> None:
        for path, parameter in self._paths("", recurse):
            parameter._name = prefix + path

    def _set_aliases(self, prefix: str, recurse: bool = True) -> None:
        for path, parameter in self._alias_paths(recurse):
            parameter._alias = prefix + path

    def _alias_paths(self, recurse: bool = True) -> list[tuple[str, Parameter]]:
        """Like `_paths`, with `_aliases` in place of the keys."""
        found: dict[int, tuple[str, Parameter]] = {}
        seen: set[int] = set()

        def visit(cell: Cell, path: str) -> None:
            seen.add(id(cell))
            for name, parameter in cell._params.items():
                found.setdefault(id(parameter), (path + cell._aliases.get(name, name), parameter))
            for name, child in cell._cells.items():
                if recurse and id(child) not in seen:
                    step = cell._aliases.get(name, name)
                    visit(child, f"{path}{step}." if step else path)

        visit(self, "")
        return list(found.values())

    def insert_param_to_cell(self, param_name: str, param: Parameter, check_name_contain_dot: bool = True) -> None:
        if not param_name or (check_name_contain_dot and "." in param_name):
            raise KeyError(f"{param_name!r} cannot be the name of a Parameter")
        if param is not None and not isinstance(param, Parameter):
            raise TypeError(f"'param' must be a Parameter, not {type(param).__name__}")
        setattr(self, param_name, param)

    def insert_child_to_cell(self, child_name: str, child_cell: Cell) -> None:
        if not isinstance(child_cell, Cell):
            raise TypeError(f"'child_cell' must be a Cell, not {type(child_cell).__name__}")
        if not child_name or "." in child_name:
            raise KeyError(f"{child_name!r} cannot be the name of a Cell")
        self._cells[child_name] = child_cell
        object.__setattr__(self, child_name, child_cell)

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        self._buffers[name] = persistent
        object.__setattr__(self, name, tensor)

    def _named_buffers(self, prefix: str, recurse: bool, only_persistent: bool) -> list[tuple[str, Tensor]]:
        return [
            (f"{path}.{name}" if path else name, getattr(cell, name))
            for path, cell in (self.cells_and_names(None, prefix) if recurse else [(prefix, self)])
            for name, persistent in cell._buffers.items()
            if getattr(cell, name) is not None and (persistent or not only_persistent)
        ]

    def named_buffers(self, prefix: str = "", recurse: bool = True) -> Iterator[tuple[str, Tensor]]:
        return iter(self._named_buffers(prefix, recurse, False))

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        return iter([buffer for _, buffer in self.named_buffers("", recurse)])

    def state_dict(self, *, prefix: str = "", keep_vars: bool = False) -> dict[str, Tensor]:
        hints(keep_vars)
        return {prefix + name: x for name, x in (*self._paths(), *self._named_buffers("", True, True))}

    def load_state_dict(self, state_dict: dict[str, Tensor], strict: bool = True) -> tuple[list[str], list[str]]:
        """The names that were missing, and those that were not expected."""
        buffers = self._named_buffers("", True, True)
        namings = [keys_of([*paths, *buffers]) for paths in (self._paths(), self._alias_paths())]
        keys, _ = best_match(namings, state_dict, False)
        tensors = {key: _msc.array(Tensor, state_dict[key]) for key in keys.values()}
        load = Load(self.cells_and_names(), keys, {**state_dict, **tensors})
        missing = load.left_out([*self.parameters_and_names(), *buffers])
        if strict and (missing or load.unused):
            raise RuntimeError(f"the state of {self.cls_name} lacks {missing}, and has the unexpected {load.unused}")
        load.assign(lambda _value, _target: True)
        return missing, load.unused

    def _upgrade(self, _load: Load, /) -> None:
        """See `Load`."""

    def apply(self, fn: Callable[[Cell], Any]) -> Cell:
        for cell in self.cells():
            cell.apply(fn)
        fn(self)
        return self

    def add_flags(self, **flags: Any) -> Cell:
        for name, value in flags.items():
            # Writing an equal value would still make compiled code check it again.
            if getattr(self, name, None) is not value:
                setattr(self, name, value)
                self._flags += () if name in self._flags or name[0] == "_" else (name,)
        return self

    def add_flags_recursive(self, **flags: Any) -> Cell:
        return self.apply(lambda cell: cell.add_flags(**flags))

    def set_train(self, mode: bool = True) -> Cell:
        return self.add_flags_recursive(training=mode)

    def set_grad(self, requires_grad: bool = True) -> Cell:
        return self.add_flags(requires_grad=requires_grad)

    def to_float(self, dst_type: Type) -> Cell:
        return self.add_flags_recursive(_compute_dtype=one_of(dst_type, (float16, bfloat16, float32), "dst_type"))

    def _hook(self, stage: str, hook: Function, with_kwargs: bool = False) -> Handle:
        if self._hooks is None:
            self._hooks = Hooks()
        return self._hooks.add(stage, hook, with_kwargs)

    def register_forward_pre_hook(self, hook_fn: Function, with_kwargs: bool = False) -> Handle:
        return self._hook("forward_pre", hook_fn, with_kwargs)

    def register_forward_hook(self, hook_fn: Function, with_kwargs: bool = False) -> Handle:
        return self._hook("forward", hook_fn, with_kwargs)

    def register_backward_pre_hook(self, hook_fn: Function) -> Handle:
        return self._hook("backward_pre", hook_fn)

    def register_backward_hook(self, hook_fn: Function) -> Handle:
        return self._hook("backward", hook_fn)

    def compile(self, *args: Any) -> None:
        """Raises what the call is sure to raise, and runs nothing."""
        axes = () if self._signature is None else self._signature.check(args)
        try:
            _msc.save_graph(lambda *inputs: ("", self._forward(*inputs)), args, _dialect.GRAPH, axes)
        except RuntimeError as error:
            if "cannot be compiled" not in str(error):
                raise

    def set_jit_config(self, jit_config: Any) -> None:
        """Only the syntax level can change a result."""
        level = jit_config.jit_config_dict["jit_syntax_level"]
        self._is_strict = level == "STRICT" if level else None

    @property
    def phase(self) -> str:
        return self.__dict__.get("_phase", "train")

    @phase.setter
    def phase(self, name: str) -> None:
        self._phase = name

    def get_flags(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._flags}

    def get_scope(self) -> str | None:
        return self._scope

    def _hint(self, *args: Any, **kwargs: Any) -> None:
        """When to compile and what to keep in memory are msc's choice, and change no result."""
        hints(args, kwargs)

    init_parameters_data = recompute = update_cell_prefix = _hint
