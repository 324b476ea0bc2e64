"""Data types. `_msc` knows a dtype by its code, which is its position in NAMES."""

from typing import Any

import _msc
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

    _code: int
    name: str
    kind: str
    itemsize: int

    names = None
    fields = None
    shape = ()
    isnative = True
    hasobject = False

    def __new__(cls, description: Any) -> "dtype":
        return dtype_of(code_of(description))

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
        return self._code == _find_code(other)

    def __hash__(self) -> int:
        return self._code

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


def dtype_of(code: int) -> dtype:
    return _DTYPES[code]


def is_same_kind(source: int, target: int) -> bool:
    """Whether the casting rule "same_kind" allows it."""
    return "buifc".index(KINDS[source]) <= "buifc".index(KINDS[target])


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


def _find_code(description: Any) -> int | None:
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


class ItemType:
    """The dtype of an array of strings or of other objects."""

    def __init__(self, kind: str, width: int = 0) -> None:
        self.kind = self.char = kind
        self.name = {"O": "object", "U": f"<U{width}", "S": f"|S{width}"}[kind]
        self.type = {"O": object, "U": str, "S": bytes}[kind]

    def __eq__(self, other: object) -> bool:
        return other is object and self.kind == "O" or self.name == str(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"dtype({'O' if self.kind == 'O' else self.name!r})"


def kind_of(dtype: Any) -> str | None:
    """None for a dtype of numbers."""
    if isinstance(dtype, ItemType):
        return dtype.kind
    if isinstance(dtype, str):
        letters = dtype.lstrip("<=|").rstrip("0123456789")
        return {"O": "O", "object": "O", "U": "U", "str": "U", "S": "S"}.get(letters)
    return "O" if dtype is object else "U" if dtype is str else "S" if dtype is bytes else None


def code_of(description: Any, default: int = FLOAT64) -> int:
    if description is None:
        return default
    code = _find_code(description)
    if code is not None:
        return code
    if kind_of(description):
        raise NotImplementedError("msc's NumPy makes arrays of strings or objects only with `array`")
    if isinstance(description, str):
        raise TypeError(f"data type {description!r} not understood")
    raise TypeError(f"Cannot interpret {description!r} as a data type")
