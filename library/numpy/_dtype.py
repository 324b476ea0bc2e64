"""Data types. `_msc` knows a dtype of numbers by its code, its position in NAMES. Any other is its own code."""

import builtins
import re
from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import as_tuple, product
from _array.dtypes import BOOL, COMPLEX128, FLOAT16, FLOAT32, FLOAT64, INT8, INT16, INT32, INT64, UINT8, UINT64

NAMES = (
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
    "float16", "bfloat16", "float32", "float64", "complex64", "complex128",
)  # fmt: skip
KINDS = "biiiiuuuuffffcc"
SIZES = (1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 8, 16)
_CHARACTERS = "?bhilBHILeEfdFD"


class dtype:
    """There is one instance for each code."""

    _code: Any
    name: builtins.str
    kind: builtins.str
    itemsize: int

    _is_numpy = True  # The library runs once for each dtype that a run-time condition may have chosen.
    names: Any = None
    fields: Any = None
    subdtype: Any = None
    shape: tuple[int, ...] = ()
    ndim = 0
    isnative = True
    hasobject = False
    isalignedstruct = False

    def __new__(cls, dtype: Any, align: bool = False) -> "dtype":
        return _described(dtype, align)

    @property
    def base(self) -> Any:
        return self

    @property
    def alignment(self) -> int:
        return self.itemsize // 2 if self.kind == "c" else self.itemsize

    @property
    def descr(self) -> list[Any]:
        return [("", self.str)]

    def newbyteorder(self, new_order: builtins.str = "S") -> Any:
        return SwappedType(self) if _is_big(new_order, self) and self.byteorder != "|" else self

    def _spelling(self) -> builtins.str:
        """As it stands in the text of a record's dtype."""
        return "'?'" if self.kind == "b" else repr(self.str.lstrip("|"))

    @property
    def type(self) -> Any:
        return _msc.scalar_class(self._code)

    @property
    def char(self) -> Any:
        return _CHARACTERS[self._code]

    @property
    def byteorder(self) -> Any:
        return "|" if self.itemsize == 1 else "="

    @property
    def str(self) -> Any:
        return f"{'|' if self.itemsize == 1 else '<'}{self.kind}{self.itemsize}"

    def __eq__(self, other: object) -> bool:
        return bool(self._code == _find_code(other))

    def __hash__(self) -> int:
        return int(self._code)

    def __str__(self) -> Any:
        return self.name

    def __repr__(self) -> Any:
        return f"dtype('{self.name}')"

    def __reduce__(self) -> Any:
        return dtype, (self.name,)


def _make_dtype(code: int) -> dtype:
    made = object.__new__(dtype)
    made._code = code
    made.name = NAMES[code]
    made.kind = KINDS[code]
    made.itemsize = SIZES[code]
    return made


_DTYPES = tuple([_make_dtype(code) for code in range(len(NAMES))])


def dtype_of(code: Any) -> Any:
    return _DTYPES[code] if type(code) is int else code


def is_same_kind(source: Any, target: Any) -> bool:
    """Whether the casting rule "same_kind" allows it."""
    return "buifcSUVO".index(dtype_of(source).kind) <= "buifcSUVO".index(dtype_of(target).kind)


def _code_named(name: str) -> int | None:
    if name in NAMES:
        return NAMES.index(name)
    bare = name.lstrip("<=|")
    if len(bare) == 1 and bare in _CHARACTERS:
        return _CHARACTERS.index(bare)
    for code in range(len(NAMES)):
        if bare == KINDS[code] + str(SIZES[code]):
            return code
    others = {
        "bool_": BOOL, "byte": INT8, "short": INT16, "intc": INT32, "int": INT64, "int_": INT64, "intp": INT64,
        "long": INT64, "q": INT64, "ubyte": UINT8, "uint": UINT64, "Q": UINT64, "half": FLOAT16, "single": FLOAT32,
        "float": FLOAT64, "float_": FLOAT64, "double": FLOAT64, "complex": COMPLEX128,
    }  # fmt: skip
    return others.get(bare)


def _find_code(description: Any) -> Any:
    if isinstance(description, dtype):
        return description._code
    if isinstance(description, str):
        return _code_named(description)
    if description is None or description is float:
        return FLOAT64
    if description is int:
        return INT64
    if description is bool:
        return BOOL
    if isinstance(description, type):
        return getattr(description, "_dtype_code", COMPLEX128 if description.__name__ == "complex" else None)
    return None


def _is_big(order: str, old: dtype) -> bool:
    """Whether `newbyteorder` makes it big-endian."""
    letter = order[:1].upper()
    if not letter or letter not in "S<L>B=N|I":
        raise ValueError(f"byteorder not recognized (got {order!r})")
    return old.isnative if letter == "S" else not old.isnative if letter in "|I" else letter in ">B"


class CompositeType(dtype):
    """A dtype that `_msc` has no code for. A native that is given one hands its call to `_stand_ins`."""

    _is_composite = True

    @property
    def _code(self) -> Any:
        return self

    @property
    def char(self) -> Any:
        return self.kind

    @property
    def byteorder(self) -> Any:
        return self.str[0].replace("<", "=")

    @property
    def str(self) -> Any:
        return f"|V{self.itemsize}"

    def _key(self) -> Any:
        """What equal dtypes have in common."""
        return self.str

    def __eq__(self, other: object) -> bool:
        if other is self or not isinstance(other, (CompositeType, builtins.str, list, tuple, dict, builtins.type)):
            return other is self
        try:
            other = _described(other)
        except TypeError:
            return False
        return isinstance(other, CompositeType) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> Any:
        return self._spelling()

    def __repr__(self) -> Any:
        return f"dtype({self._spelling()})"

    def __deepcopy__(self, memo: Any) -> Any:
        return self.newbyteorder("|")

    def refuse(self, *_: Any) -> Any:
        raise TypeError(f"this operation needs an array of numbers, but got one of dtype {self}")

    # A formula that looks a code up, or asks where it stands among the others, is one for numbers.
    __index__ = __lt__ = __le__ = __gt__ = __ge__ = refuse


class SwappedType(CompositeType):
    """Big-endian numbers, as a file or a record's field has them. In an array they have the machine's order."""

    isnative = False
    native: dtype

    def __new__(cls, native: dtype) -> "SwappedType":
        self = object.__new__(cls)
        self.native, self.name, self.kind, self.itemsize = native, native.name, native.kind, native.itemsize
        return self

    @property
    def char(self) -> Any:
        return self.native.char

    @property
    def str(self) -> Any:
        return ">" + self.native.str[1:]

    def newbyteorder(self, new_order: builtins.str = "S") -> Any:
        return self if _is_big(new_order, self) else self.native

    def __str__(self) -> Any:
        return self.str


class TextType(CompositeType):
    """Strings of at most `width` characters (U) or bytes (S), or just so many bytes (V). A width of 0 is open."""

    width: int

    def __new__(cls, kind: builtins.str, width: int = 0, isnative: bool = True) -> "TextType":
        self = object.__new__(cls)
        self.kind, self.width, self.isnative = kind, width, isnative or kind != "U"
        self.itemsize = width * self.alignment
        self.name = {"U": "str", "S": "bytes", "V": "void"}[kind] + (f"{8 * self.itemsize}" if width else "")
        return self

    @property
    def alignment(self) -> int:
        return 4 if self.kind == "U" else 1

    @property
    def str(self) -> Any:
        return f"{'|' if self.kind != 'U' else '<' if self.isnative else '>'}{self.kind}{self.width}"

    def newbyteorder(self, new_order: builtins.str = "S") -> Any:
        return TextType(self.kind, self.width, not _is_big(new_order, self))

    def _spelling(self) -> builtins.str:
        return repr((self.str if self.width else self.str[:-1]).lstrip("|"))

    def __str__(self) -> Any:
        return self.str


class ObjectType(CompositeType):
    name, kind, itemsize, hasobject = "object", "O", 8, True

    def __new__(cls) -> "ObjectType":
        return object.__new__(cls)

    @property
    def str(self) -> Any:
        return "|O"

    def __str__(self) -> Any:
        return self.name


class SubarrayType(CompositeType):
    """A block of elements. An array of these is an array of the elements, with more axes."""

    kind = "V"

    def __new__(cls, base: dtype, shape: tuple[int, ...]) -> "SubarrayType":
        self = object.__new__(cls)
        self.subdtype, self.shape, self.ndim = (base, shape), shape, len(shape)
        self.itemsize = base.itemsize * product(shape)
        self.name, self.hasobject = f"void{8 * self.itemsize}", base.hasobject
        return self

    @property
    def base(self) -> Any:
        return self.subdtype[0]

    @property
    def alignment(self) -> int:
        return int(self.base.alignment)

    def newbyteorder(self, new_order: builtins.str = "S") -> Any:
        return SubarrayType(self.base.newbyteorder(new_order), self.shape)

    def _key(self) -> Any:
        return self.subdtype

    def _spelling(self) -> builtins.str:
        return f"({self.base._spelling()}, {self.shape})"


class RecordType(CompositeType):
    """Named fields, each of a dtype and at an offset in the record's bytes."""

    kind = "V"
    types: tuple[Any, ...]
    offsets: tuple[int, ...]

    def __new__(
        cls, names: Sequence[builtins.str], types: Sequence[Any], offsets: Sequence[int] | None = None,
        itemsize: int | None = None, align: bool = False,
    ) -> "RecordType":  # fmt: skip
        if not types:
            raise NotImplementedError("msc's records need at least one field")
        self = object.__new__(cls)
        self.types, self.isalignedstruct = tuple(types), align
        self.names = names
        self.offsets = self._usual_offsets() if offsets is None else tuple(offsets)
        if len(self.offsets) != len(types):
            raise ValueError("'names', 'formats' and 'offsets' must have the same length")
        end = 0
        for offset, size in sorted([(offset, each.itemsize) for offset, each in zip(self.offsets, types)]):
            if offset < end:
                raise ValueError("the fields of a record must not overlap, or start before it does")
            end = offset + size
        self.itemsize = end + -end % self.alignment if itemsize is None else itemsize
        if self.itemsize < end:
            raise ValueError(f"these fields need {end} bytes, so the itemsize cannot be {itemsize}")
        self.name = f"void{8 * self.itemsize}"
        self.isnative, self.hasobject = all([t.isnative for t in types]), any([t.hasobject for t in types])
        return self

    def _usual_offsets(self) -> tuple[int, ...]:
        offsets, end = [], 0
        for each in self.types:
            offsets.append(end + -end % each.alignment if self.isalignedstruct else end)
            end = offsets[-1] + each.itemsize
        return tuple(offsets)

    @property
    def names(self) -> Any:
        return self._names

    @names.setter
    def names(self, names: Sequence[builtins.str]) -> None:
        if len(names) != len(self.types):
            raise ValueError(f"must replace all names at once with a sequence of length {len(self.types)}")
        if not all([isinstance(name, builtins.str) for name in names]):
            raise TypeError("the name of a field must be a str, and msc's fields have no titles")
        if len(set(names)) < len(names):
            raise ValueError(f"field {max(names, key=list(names).count)!r} occurs more than once")
        self._names = tuple(names)

    @property
    def fields(self) -> Any:
        return dict(zip(self._names, zip(self.types, self.offsets)))

    @property
    def alignment(self) -> int:
        return int(max([each.alignment for each in self.types])) if self.isalignedstruct else 1

    @property
    def descr(self) -> list[Any]:
        entries: list[Any] = []
        end = 0
        for name, each, offset in zip(self._names, self.types, self.offsets):
            if offset < end:
                raise ValueError("dtype.descr is not defined for types with overlapping or out-of-order fields")
            if offset > end:
                entries.append(("", f"|V{offset - end}"))
            entry = name, each.base.descr if each.base.names else each.base.str
            entries.append((*entry, each.shape) if each.shape else entry)
            end = offset + each.itemsize
        return entries + [("", f"|V{self.itemsize - end}")] * (self.itemsize > end)

    def newbyteorder(self, new_order: builtins.str = "S") -> Any:
        types = [each.newbyteorder(new_order) for each in self.types]
        return RecordType(self._names, types, self.offsets, self.itemsize, self.isalignedstruct)

    def position(self, name: builtins.str, error: Any = ValueError) -> int:
        if name not in self._names:
            raise error(f"no field of name {name}: the fields are {', '.join(self._names)}")
        return self._names.index(name)

    def __len__(self) -> int:
        return len(self.types)

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, list):
            return self.types[self.position(key, KeyError) if isinstance(key, builtins.str) else key]
        places = [self.position(name, KeyError) for name in key]
        types, offsets = [self.types[i] for i in places], [self.offsets[i] for i in places]
        return RecordType(key, types, offsets, self.itemsize, self.isalignedstruct)

    def _key(self) -> Any:
        return self._names, self.types, self.offsets, self.itemsize

    def _spelling(self, says_aligned: bool = False) -> builtins.str:
        if not says_aligned and self == RecordType(self._names, self.types, align=self.isalignedstruct):
            entries = [
                f"({name!r}, {each.base._spelling()}{f', {each.shape}' if each.shape else ''})"
                for name, each in zip(self._names, self.types)
            ]
            return f"[{', '.join(entries)}]"
        formats = ", ".join([each._spelling() for each in self.types])
        text = f"'names': {list(self._names)}, 'formats': [{formats}], 'offsets': {list(self.offsets)}"
        return "{" + f"{text}, 'itemsize': {self.itemsize}" + ", 'aligned': True" * says_aligned + "}"

    def __str__(self) -> Any:
        return self._spelling(self.isalignedstruct)

    def __repr__(self) -> Any:
        return f"dtype({self._spelling()}{', align=True' * self.isalignedstruct})"


def with_shape(base: Any, shape: Any) -> Any:
    """`dtype((base, shape))`, where a count may also be the width of a string."""
    if isinstance(shape, int) and isinstance(base, TextType) and base.width == 0:
        return TextType(base.kind, shape, base.isnative)
    extents = () if shape == 1 else as_tuple(shape)
    if not all([isinstance(extent, int) and extent >= 0 for extent in extents]):
        raise ValueError(f"invalid shape in fixed-type tuple: {shape!r}")
    return SubarrayType(base.base, extents + base.shape) if extents else base


def _spelled(text: str, align: bool) -> Any:
    parts = re.findall(r"(?:\([^)]*\)|[^,])+", text.replace(" ", ""))
    if len(parts) > 1:
        return _described([("", part) for part in parts], align)
    found = re.fullmatch(r"([<>=|]?)(\([\d,]*\)|\d*)([<>=|]?)([a-zA-Z_?]+)(\d*)(\[\w+\])?", "".join(parts))
    order, shape, inner_order, letters, size, unit = found.groups() if found else ("",) * 6
    if letters in ("M", "m", "datetime", "timedelta"):
        raise NotImplementedError(f"msc has no dates and times in arrays ({text!r}): read them as strings or numbers")
    kind = {"U": "U", "str": "U", "str_": "U", "unicode": "U", "S": "S", "a": "S", "bytes": "S", "V": "V"}.get(letters)
    code = _code_named(letters + size)
    if unit or (code is None and kind is None and letters not in ("O", "object")):
        raise TypeError(f"data type {text!r} not understood")
    base = TextType(kind, int(size or 0)) if kind else ObjectType() if code is None else dtype_of(code)
    base = base.newbyteorder(order or inner_order or "=")
    extents = [int(extent) for extent in re.findall(r"\d+", shape)]
    return with_shape(base, extents[0] if shape.isdigit() else extents)


def _described(description: Any, align: bool = False) -> Any:
    code = _find_code(description)
    if code is not None:
        return dtype_of(code)
    if isinstance(description, str):
        return _spelled(description, align)
    if isinstance(description, type) and description.__name__ in ("void", "record"):
        return TextType("V")
    if description is object:
        return ObjectType()
    if isinstance(description, type) and issubclass(description, (str, bytes)):
        return TextType("U" if issubclass(description, str) else "S")
    if isinstance(description, tuple) and len(description) == 2:
        return with_shape(_described(description[0], align), description[1])
    if isinstance(description, list):
        for field in description:
            if not isinstance(field, tuple) or len(field) not in (2, 3):
                raise TypeError(f"Field elements must be 2- or 3-tuples, got {field!r}")
        names = [field[0] or f"f{i}" for i, field in enumerate(description)]
        types = [_described(field[1] if len(field) == 2 else field[1:], align) for field in description]
        return RecordType(names, types, align=align)
    if isinstance(description, dict):
        if "names" not in description or "formats" not in description:  # Each name has a dtype and an offset.
            names = sorted(description, key=lambda name: description[name][1])
            formats, offsets = zip(*[description[name] for name in names])
            description = {"names": names, "formats": formats, "offsets": offsets}
        if description.get("titles"):
            raise NotImplementedError("msc's fields have no titles")
        align = description.get("aligned", align)
        types = [_described(each, align) for each in description["formats"]]
        return RecordType(description["names"], types, description.get("offsets"), description.get("itemsize"), align)
    raise TypeError(f"Cannot interpret {description!r} as a data type")


def code_of(description: Any, default: Any = FLOAT64) -> Any:
    if description is None:
        return default
    code = _find_code(description)
    return _described(description)._code if code is None else code
