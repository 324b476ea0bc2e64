"""`genfromtxt`: a table whose columns may have names, dtypes of their own and missing cells."""

import math
import operator
import warnings
from collections.abc import Sequence
from typing import Any

from _unused import refuse
from numpy import _dtype
from numpy._composite import converted
from numpy._dtype import RecordType, TextType
from numpy._joining import stack
from numpy._records import from_columns
from numpy._tables import Parser, Source, Table, as_text, cell_advice, comment_marks, finished, leaf_types, on_bytes
from numpy._type_info import iterable
from numpy.exceptions import VisibleDeprecationWarning

_PUNCTUATION = "~!@#$%^&*()-=+~\\|]}[{';: /?.>,<"
_FILLINGS = {"b": False, "i": -1, "u": -1, "f": math.nan, "c": complex(math.nan, 0), "U": "???", "S": "???", "O": None}
_MOST_LINES_SHOWN = 10


class ConversionWarning(UserWarning):
    pass


class _Namer:
    """Makes the names of fields from those of columns."""

    def __init__(self, excluded: Any, deleted: Any, case: Any, space: str | None, default: str) -> None:
        if not (case is None or isinstance(case, bool) or str(case)[:1] in ("u", "l")):
            raise ValueError(f"unrecognized case_sensitive value {case}.")
        self._case = str if case is None or case is True else str.lower if str(case)[0] == "l" else str.upper
        self._excluded = [*(excluded or []), "return", "file", "print"]
        self._deleted = {*(_PUNCTUATION if deleted is None else deleted), '"'}
        self._space, self._default = space or " ", default

    def __call__(self, given: Sequence[str], count: int | None = None) -> list[str]:
        """With a count, it also names the fields that were given none, by `defaultfmt`."""
        default = "f%i" if count is None else self._default
        given = list(given) if count is None else [*given, *[""] * count][:count]
        names: list[str] = []
        seen: dict[str, int] = {}
        unnamed = 0
        for each in given:
            spaced = self._case(each).strip().replace(" ", self._space)
            name = "".join([character for character in spaced if character not in self._deleted])
            if name in self._excluded:
                name += "_"
            while not name:
                name, unnamed = "" if default % unnamed in given else default % unnamed, unnamed + 1
            names.append(f"{name}_{seen[name]}" if name in seen else name)
            seen[name] = seen.get(name, 0) + 1
        return names


def _truth(text: str) -> bool:
    if text.upper() not in ("TRUE", "FALSE"):
        raise ValueError("Invalid boolean")
    return text.upper() == "TRUE"


def _int64(text: str) -> int:
    if not -(2**63) <= (value := int(text)) < 2**63:
        raise ValueError("it is too large for an int64")
    return value


def _stripping(parse: Parser) -> Parser:
    return lambda text: parse(text.strip())


def _strict_parser(dtype: Any, strips: bool = False) -> Parser:
    if strips:
        return _stripping(_strict_parser(dtype))
    if dtype.kind in "iu":
        return _int64 if dtype.name == "int64" else int if dtype.itemsize == 8 else lambda text: int(float(text))
    parsers: dict[str, Parser] = {"b": _truth, "f": float, "c": complex, "U": str}
    return parsers.get(dtype.kind, lambda text: text.encode("latin-1"))


def _lenient(parse: Parser, filling: Any, missing: set[str] | None) -> Parser:
    """A cell that is among `missing`, or any if that is None, gets the filling if it cannot be parsed."""

    def parser(text: str) -> Any:
        if not text and (parse is float or parse is _int64):  # The usual case, and raising is slow.
            return filling
        try:
            return parse(text)
        except ValueError:
            if missing is not None and text.strip() not in missing:
                raise
            return filling

    return parse if parse is str else parser


def _parses(parse: Parser, texts: list[str], missing: set[str]) -> bool:
    parse = _lenient(parse, None, missing)
    try:
        for text in dict.fromkeys(texts):
            parse(text)
    except ValueError:
        return False
    return True


def _inferred(table: Table, position: int, missing: set[str], strips: bool) -> Any:
    """The first dtype that holds each cell of a column that is not missing."""
    for kind in (bool, int, float, complex):
        dtype = _dtype.dtype(kind)
        parse = _strict_parser(dtype, strips)
        if not _parses(parse, table.reader.strings(position, 10), missing):
            continue
        if dtype.kind in "if":
            texts = table.reader.numbers(position, 1, kind is float)[2]
        else:
            texts = table.reader.strings(position)
        if _parses(parse, texts, missing):
            return dtype
    return TextType("U")


def _by_column(given: Any, names: Sequence[str], columns: list[int], width: int) -> dict[int, Any]:
    """An option's value for each position that it names: by its name, by its column, or by None for all."""
    if isinstance(given, (list, tuple)):
        return dict(enumerate(given))
    if not isinstance(given, dict):
        return {} if given is None else dict.fromkeys(range(len(columns)), given)
    values = dict.fromkeys(range(len(columns)), given[None]) if None in given else {}
    for key, value in given.items():
        for position, column in enumerate(columns):
            if key in names[position : position + 1] if isinstance(key, str) else key in (column, column - width):
                values[position] = value
    return values


def _missing_texts(given: Any) -> set[str]:
    given = as_text(given)
    return {"", *map(str, given if isinstance(given, (list, tuple)) else [] if given is None else [given])}


def _split_names(names: Any) -> list[Any]:
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else list(names)


def _chosen_columns(usecols: Any, names: list[str], width: int) -> list[int]:
    columns = []
    for each in _split_names(usecols) if iterable(usecols) else [usecols]:
        if isinstance(each, str) and each not in names:
            raise ValueError(f"usecols has {each!r}, and the names of the columns are {names}")
        column = names.index(each) if isinstance(each, str) else operator.index(each)
        columns.append(column + width if column < 0 else column)
    return columns


def _record_type(dtype: Any, names: list[str], namer: _Namer) -> Any:
    """The dtype argument with its names, which may also be a sequence of dtypes."""
    try:
        dtype = _dtype.dtype(dtype)
    except TypeError:
        if not isinstance(dtype, (list, tuple)):
            raise
        return RecordType(namer(names, len(dtype)), [_dtype.dtype(each) for each in dtype])
    if dtype.names is None:
        return RecordType(names, [dtype] * len(names)) if names else dtype
    has_names = dtype.names != tuple([f"f{i}" for i in range(len(dtype))])
    given = names or (dtype.names if has_names else [])
    return RecordType(namer(given, len(dtype)), dtype.types, dtype.offsets, dtype.itemsize, dtype.isalignedstruct)


def _report_misfits(table: Table, is_error: bool) -> None:
    wanted, more = len(table.columns), len(table.misfits) - _MOST_LINES_SHOWN
    lines = [f"Line #{n} (got {count} columns instead of {wanted})" for n, count in table.misfits[:_MOST_LINES_SHOWN]]
    message = "\n    ".join([f"Some errors were detected in {table.name}!", *lines, *[f"and {more} more"] * (more > 0)])
    if is_error:
        raise ValueError(message)
    warnings.warn(message, ConversionWarning, stacklevel=3)


def _as_bytes(columns: list[Any]) -> list[Any]:
    """NumPy's default for the text that it finds, unless some is not Latin-1."""
    if all([column.dtype.kind != "U" for column in columns]):
        return columns
    warnings.warn(
        "Reading unicode strings without specifying the encoding argument is deprecated. Set the encoding, use None "
        "for the system default.", VisibleDeprecationWarning, stacklevel=4,
    )  # fmt: skip
    if any([column.dtype.kind == "U" and column.size and column._parts[0].max() > 255 for column in columns]):
        return columns
    return [
        column._of(TextType("S", column.dtype.width), [column._parts[0].astype("uint8")], column.ndim)
        if column.dtype.kind == "U"
        else column
        for column in columns
    ]


def _converters_type(converter: Parser, filling: Any, first: str) -> Any:
    """As in NumPy, one value decides: the filling, or else what the converter makes of the first cell."""
    try:
        dtype = converted(converter(first or "1") if filling is None else filling).dtype
    except (TypeError, ValueError):
        return _dtype.dtype(object)
    return TextType(dtype.kind) if dtype.kind in "SU" else dtype


def _of_own_dtypes(table: Table, types: list[Any], names: list[str], namer: _Namer, as_bytes: bool) -> Any:
    """The batch as a matrix if it has no names and its columns, but for empty ones, have one dtype. Else as records."""
    columns = [table.matrix(i, 1, each)[:, 0] for i, each in enumerate(types)]
    columns = _as_bytes(columns) if as_bytes else columns
    is_empty = [each.kind == "b" and not any(map(str.strip, table.reader.strings(i))) for i, each in enumerate(types)]
    if not names and len({column.dtype.type for column, empty in zip(columns, is_empty) if not empty}) == 1:
        return stack(columns, 1)
    names = names[: len(columns)] if len(names) >= len(columns) else namer(names, len(columns))
    return from_columns(columns, RecordType(names, [column.dtype for column in columns]), (table.rows,))


def _choose(table: Table, usecols: Any, width: int, names: list[str], dtype: Any) -> tuple[list[str], Any]:
    """Sets the table's columns. The names and the dtype may be those of all the file's; it gives those of these."""
    known = names or list(getattr(dtype, "names", None) or [])
    table.columns = list(range(width)) if usecols is None else _chosen_columns(usecols, known, width)
    if usecols is not None and len(known) > len(table.columns):
        names = [known[column] for column in table.columns]
        dtype = None if dtype is None else RecordType(names, [dtype[column] for column in table.columns])
    count = len(leaf_types(dtype)) if dtype is not None and dtype.names else None
    if width == 0:
        table.columns = list(range(count or len(names) or 1))
    elif count not in (None, len(table.columns)):
        raise ValueError(f"the dtype and the names take {count} columns, but {table.name} gives {len(table.columns)}")
    return names, dtype


def genfromtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: Any = None,
    skip_header: int = 0,
    skip_footer: int = 0,
    converters: Any = None,
    missing_values: Any = None,
    filling_values: Any = None,
    usecols: Any = None,
    names: Any = None,
    excludelist: Any = None,
    deletechars: Any = _PUNCTUATION,
    replace_space: str = "_",
    autostrip: bool = False,
    case_sensitive: Any = True,
    defaultfmt: str = "f%i",
    unpack: bool | None = None,
    usemask: bool = False,
    loose: bool = True,
    invalid_raise: bool = True,
    max_rows: int | None = None,
    encoding: str | None = "bytes",
    *,
    ndmin: int = 0,
) -> Any:
    refuse("genfromtxt", usemask=bool(usemask))
    if max_rows is not None and (skip_footer or max_rows < 1):
        raise ValueError("'max_rows' must be at least 1, and cannot be given with 'skip_footer'")
    if not isinstance(converters or {}, dict):
        raise TypeError(f"The input argument 'converter' should be a valid dictionary (got {type(converters)})")
    delimiter = as_text(delimiter)
    delimiter = list(delimiter) if iterable(delimiter) and not isinstance(delimiter, str) else delimiter or None
    source = Source(fname, encoding, max_rows is None)
    table = Table(source, delimiter, None, comment_marks(comments), True, skip_footer)
    table.reader.skip(max(skip_header, 0))
    first = table.reader.header() if names is True else table.reader.first_row()
    if not first:
        warnings.warn(f"genfromtxt: Empty input file: {table.name}", stacklevel=2)

    namer = _Namer(excludelist, deletechars, case_sensitive, replace_space, defaultfmt)
    names = namer(first if names is True else [] if names is None or names is False else _split_names(names))
    dtype = None if dtype is None else _record_type(dtype, names, namer)
    names, dtype = _choose(table, usecols, len(first), names, dtype)
    fields = () if dtype is None else dtype.names or ()
    types = leaf_types(dtype) if fields else [dtype] * len(table.columns)
    if isinstance(missing_values, (str, bytes)):
        missing_values = {None: as_text(missing_values).split(",")}
    missing, fillings, own = [
        _by_column(option, names or fields, table.columns, len(first))
        for option in (missing_values, filling_values, converters)
    ]
    blanks = [_missing_texts(missing.get(position)) for position in range(len(types))]

    # Unless records were asked for, a converter decides the dtype of its column.
    table.converted, has_own_dtypes = set(own), dtype is None or bool(own and not fields)
    for position, converter in own.items():
        own[position] = _stripping(on_bytes(converter, encoding)) if autostrip else on_bytes(converter, encoding)
        if has_own_dtypes:
            cell = "" if names else "".join(first[table.columns[position] :][:1])
            types[position] = _converters_type(own[position], fillings.get(position), cell)
            fillings.setdefault(position, False if dtype is None else _FILLINGS[dtype.kind])

    def parser(position: int) -> Parser:
        parse, filling = own.get(position) or _strict_parser(types[position], autostrip), fillings.get(position)
        filling = _FILLINGS[types[position].kind] if filling is None else filling
        return _lenient(parse, filling, None if loose and dtype is not None else blanks[position])

    batches = []
    for _ in table.batches(usecols is None, max_rows, at_once=has_own_dtypes):
        types = [each or _inferred(table, i, blanks[i], autostrip) for i, each in enumerate(types)]
        table.parsers = table.parsers or list(map(parser, range(len(types))))
        as_bytes = dtype is None and encoding == "bytes"
        batches.append(_of_own_dtypes(table, types, names, namer, as_bytes) if has_own_dtypes else table.batch(dtype))
    if table.misfits:
        _report_misfits(table, invalid_raise)
    advice = table.delimiter_advice(first) or (cell_advice(first[0]) if first and first[0] else "")
    if advice and all([batch.dtype.kind == "f" and (batch != batch).all() for batch in batches]):
        warnings.warn(f"genfromtxt: no cell of {table.name} is a number{advice}", ConversionWarning, stacklevel=2)
    dtype = batches[0].dtype if has_own_dtypes else dtype
    if not dtype.names and sum(map(len, batches)) == 0:
        batches = [batches[0].ravel()]
    result = finished(batches, dtype, ndmin, bool(unpack))
    return result[0] if isinstance(result, list) and len(result) == 1 else result
