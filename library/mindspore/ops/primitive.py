"""Primitives: operators as objects, which take their attributes when they are made."""

from typing import Any

from _unused import hints
from mindspore._arguments import bind_settings
from mindspore._typing import Function
from mindspore.common._signature import parameter_names
from mindspore.common.api import constexpr, constexpr as _primexpr  # noqa: F401

# The default of an attribute that has none.
REQUIRED = ...


def hint(default: Any) -> Any:
    """The default of an attribute that cannot change a result. The linter rejects any other that is not read."""
    return default


class Primitive:
    _defaults: dict[str, Any] = {}

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if hasattr(self, "infer_value") and (value := self.infer_value(*args, **kwargs)) is not None:
            return value
        raise NotImplementedError(f"msc has no kernel for the primitive '{self.name}': give its class a __call__")

    def __repr__(self) -> str:
        attributes = ", ".join([f"{name}={value}" for name, value in self.attrs.items()])
        return f"Prim[{self.name}]" + (f"<{attributes}>" if attributes else "")

    @property
    def attrs(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "name" and name[0] != "_"}

    def add_prim_attr(self, name: str, value: Any) -> Any:
        setattr(self, name, value)
        return self

    def del_prim_attr(self, name: str) -> Any:
        vars(self).pop(name, None)
        return self

    def _hint(self, *args: Any, **kwargs: Any) -> Any:
        """Placement, memory and naming hints change no result."""
        hints(args, kwargs)
        return self

    set_const_input_indexes = set_const_prim = _hint
    init_prim_io_names = recompute = set_device = set_prim_instance_name = set_stage = shard = _hint


PrimitiveWithCheck = PrimitiveWithInfer = Primitive


def prim_attr_register(init: Function) -> Function:
    """Makes each argument of a Primitive's `__init__` an attribute."""

    def registering(self: Primitive, *args: Any, **kwargs: Any) -> None:
        names, defaults = parameter_names(init)[1:], init.__defaults__ or ()
        self.name = type(self).__name__
        for name, value in (*zip(names[len(names) - len(defaults) :], defaults), *zip(names, args), *kwargs.items()):
            setattr(self, name, value)
        init(self, *args, **kwargs)

    return registering


prim_arg_register = prim_attr_register


class Declared(Primitive):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.name = type(self).__name__
        for name, value in bind_settings(self.name, self._defaults, args, kwargs).items():
            setattr(self, name, value)


def primitive(name: str, call: Function, /, **defaults: Any) -> Any:
    """The class of a primitive with these attributes, in order. `call` takes the instance and then the inputs."""
    return type(name, (Declared,), {"__call__": call, "_defaults": defaults, "__module__": "mindspore.ops"})


def plain(name: str, function: Function, /, **hinted: Any) -> Any:
    """The class of a primitive that is `function`. Each of its attributes is a `hint`."""
    return primitive(name, lambda _self, *inputs, **named: function(*inputs, **named), **hinted)


def passing(name: str, function: Function, /, **defaults: Any) -> Any:
    """The class of a primitive that calls `function` with its inputs, and then with its attributes by name."""

    def call(self: Primitive, *inputs: Any, **named: Any) -> Any:
        return function(*inputs, **named, **{attribute: getattr(self, attribute) for attribute in defaults})

    return primitive(name, call, **defaults)
