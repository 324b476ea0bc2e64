"""Tuples with named fields."""

from collections.abc import Iterable
from keyword import iskeyword


def _new(cls: object, /, *values: object, **named: object) -> object:
    fields = cls._fields
    if named or len(values) != len(fields):
        if len(values) > len(fields):
            raise TypeError(f"{cls.__name__}() takes {len(fields)} positional arguments but {len(values)} were given")
        rest = fields[len(values) :]
        for name in named:
            if name not in rest:
                fault = "multiple values for" if name in fields else "an unexpected keyword"
                raise TypeError(f"{cls.__name__}() got {fault} argument '{name}'")
        named = cls._field_defaults | named
        for name in rest:
            if name not in named:
                raise TypeError(f"{cls.__name__}() is missing the required argument '{name}'")
            values += (named[name],)
    return tuple.__new__(cls, values)


def _make(cls: object, values: Iterable[object]) -> object:
    result = tuple.__new__(cls, values)
    if len(result) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(result)}")
    return result


def _asdict(self: object) -> dict[str, object]:
    return dict(zip(self._fields, self))


def _replace(self: object, /, **changes: object) -> object:
    result = self._make([changes.pop(name, value) for name, value in zip(self._fields, self)])
    if changes:
        raise ValueError(f"Got unexpected field names: {list(changes)!r}")
    return result


def _repr(self: object) -> str:
    return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in zip(self._fields, self)])})"


def _field(index: int) -> property:
    return property(lambda self: tuple.__getitem__(self, index))


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[object] | None = None,
    module: str | None = None,
) -> type:
    fields: tuple[str, ...] = ()
    for name in field_names.replace(",", " ").split() if isinstance(field_names, str) else map(str, field_names):
        if not name.isidentifier() or iskeyword(name) or name.startswith("_") or name in fields:
            if not rename:
                raise ValueError(f"field names must be distinct identifiers, not keywords or private: {name!r}")
            name = f"_{len(fields)}"
        fields += (name,)
    defaults = tuple(defaults or ())
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    members = {
        "__new__": staticmethod(_new),
        "__repr__": _repr,
        "__module__": module or "__main__",
        "__doc__": f"{typename}({', '.join(fields)}{',' * (len(fields) == 1)})",
        "_fields": fields,
        "_field_defaults": dict(zip(fields[len(fields) - len(defaults) :], defaults)),
        "_make": classmethod(_make),
        "_asdict": _asdict,
        "_replace": _replace,
    }
    return type(typename, (tuple,), members | {name: _field(index) for index, name in enumerate(fields)})
