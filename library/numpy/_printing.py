"""The text of an array: its elements in one format, laid out in rows."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import _msc
from _array.axes import along
from _array.dtypes import BOOL, COMPLEX128, FLOAT64, INT64, part_code
from _host import at_run_time
from numpy._float_text import deferrable, positional_parts, scientific_parts
from numpy._ndarray import ndarray

_options: dict[str, Any] = {
    "edgeitems": 3,
    "threshold": 1000,
    "floatmode": "maxprec",
    "precision": 8,
    "suppress": False,
    "linewidth": 75,
    "nanstr": "nan",
    "infstr": "inf",
    "sign": "-",
    "formatter": None,
    "legacy": False,
}


def _with(changes: dict[str, Any]) -> dict[str, Any]:
    options = dict(_options)
    for name, value in changes.items():
        if name not in options:
            raise TypeError(f"{name!r} is not a print option")
        if value is not None:
            options[name] = value
    return options


def _update(options: dict[str, Any]) -> None:
    _options.update(options)


def _set(options: dict[str, Any]) -> None:
    """Compiled code makes its writes when it ends, but the host formats what it prints before that."""
    _update(options)
    at_run_time(_update, options)


def set_printoptions(
    precision: int | None = None, threshold: Any = None, edgeitems: int | None = None, linewidth: int | None = None,
    suppress: bool | None = None, **others: Any,
) -> None:  # fmt: skip
    sizes = {"precision": precision, "threshold": threshold, "edgeitems": edgeitems, "linewidth": linewidth}
    _set({**_with({**sizes, "suppress": suppress, **others}), "formatter": others.get("formatter")})


def get_printoptions() -> dict[str, Any]:
    return dict(_options)


@contextmanager
def printoptions(*args: Any, **changes: Any) -> Iterator[dict[str, Any]]:
    saved = get_printoptions()
    set_printoptions(*args, **changes)
    try:
        yield get_printoptions()
    finally:
        _set(saved)


def _needs_exponents(values: list[float], code: int, suppress: bool) -> bool:
    sizes = [abs(value) for value in values if value != 0]
    if not sizes:
        return False
    least, most = min(sizes), max(sizes)
    return most >= 1e8 or (
        not suppress and (least < 1e-4 or _msc.item(_msc.array(ndarray, most / least, code)) > 1000)
    )


def _split_floats(values: list[float], code: int, options: dict[str, Any]) -> list[tuple[str, str]]:
    """Each finite value as what comes before its point, and what comes after."""
    mode = options["floatmode"]
    limit = None if mode == "unique" else options["precision"]
    if _needs_exponents(values, code, options["suppress"]):
        digits = limit if mode == "fixed" else max([len(scientific_parts(value, code, limit)[1]) for value in values])
        texts = [f"{value:.{digits}e}".partition("e") for value in values]
        width = max([len(exponent) for _, _, exponent in texts])
        parts = [(*text.partition(".")[::2], exponent) for text, _, exponent in texts]
        return [(whole, f"{fraction}e{int(exponent):+0{width}d}") for whole, fraction, exponent in parts]
    shortest = [positional_parts(value, code, limit) for value in values]
    if mode not in ("fixed", "maxprec_equal") or not values:
        return shortest
    digits = limit if mode == "fixed" else max([len(fraction) for _, fraction in shortest])
    return [f"{value:.{digits}f}".partition(".")[::2] for value in values]


def _float_words(values: list[float], code: int, options: dict[str, Any]) -> list[str]:
    plus = "" if options["sign"] == "-" else options["sign"]
    finite = [
        (whole if whole[0] == "-" else plus + whole, fraction)
        for whole, fraction in _split_floats([value for value in values if math.isfinite(value)], code, options)
    ]
    right = max([len(fraction) for _, fraction in finite], default=0)
    width = max([len(whole) + 1 + right for whole, _ in finite], default=0)
    if len(finite) < len(values):
        width = max(width, len(options["nanstr"]), len(options["infstr"]) + int(bool(plus) or -math.inf in values))
    words = []
    finite.reverse()
    for value in values:
        if math.isfinite(value):
            whole, fraction = finite.pop()
            word = whole + "." + fraction.ljust(right)
        else:
            word = ("-" if value < 0 else plus.strip()) + options["nanstr" if value != value else "infstr"]
        words.append(word.rjust(width))
    return words


def _custom_formatter(kind: str, formatters: dict[str, Any]) -> Any:
    names = {"b": "bool", "i": "int", "u": "int", "f": "float", "c": "complexfloat", "O": "object", "V": "void"}
    name = names.get(kind, "numpystr")
    group = {"complexfloat": "complex", "numpystr": "str"}.get(name, name) + "_kind"
    return formatters.get(name) or formatters.get(group) or formatters.get("all")


def _field_words(column: Any, options: dict[str, Any], is_scalar: bool) -> list[str]:
    """One for each record, whose field may be an array."""
    if column.size == 0:
        return ["[]"] * len(column)
    words = _words(_msc.reshape(column, -1), options, is_scalar and column.ndim == 1)
    for extent in column.shape[:0:-1]:
        words = [f"[{', '.join(words[start : start + extent])}]" for start in range(0, len(words), extent)]
    return words


def _words(flat: Any, options: dict[str, Any], is_scalar: bool) -> list[str]:
    kind = flat.dtype.kind
    if flat.dtype.names:
        columns = [_field_words(flat[name], options, is_scalar) for name in flat.dtype.names]
        return [f"({', '.join(row)}{',' * (len(row) == 1)})" for row in zip(*columns)]
    formatter: Callable[[Any], str] | None = options["formatter"] and _custom_formatter(kind, options["formatter"])
    if formatter:
        return [formatter(value) for value in flat]
    values = _msc.tolist(flat)
    if kind in "OSUV":
        return [f"list({value!r})" if isinstance(value, list) else repr(value) for value in values]
    if kind == "f":
        return _float_words(values, flat._code, options)
    if kind == "c":
        part = part_code(flat._code)
        reals = _float_words([value.real for value in values], part, options)
        imaginaries = _float_words([value.imag for value in values], part, {**options, "sign": "+"})
        return [real + (other.rstrip() + "j").ljust(len(other) + 1) for real, other in zip(reals, imaginaries)]
    words = [str(value) for value in values]
    width = 5 if kind == "b" and not is_scalar else max([len(word) for word in words])
    return [word.rjust(width) for word in words]


def _wrapped(words: list[str], separator: str, indent: str, width: int) -> str:
    lines = []
    line = indent + words[0]
    for word in words[1:]:
        line += separator
        if len(line) + len(word) > width and len(line) > len(indent):
            lines.append(line.rstrip())
            line = indent
        line += word
    return "\n".join([*lines, line])[len(indent) :]


def _layout(words: list[str], axes: list[tuple[int, int | None]], separator: str, indent: str, width: int) -> str:
    """Each of the axes is an extent, and the position of its "...", or None."""
    (extent, gap), inner = axes[0], axes[1:]
    if inner:
        size = math.prod([count for count, _ in inner])
        blocks = [words[i * size : (i + 1) * size] for i in range(extent)]
        words = [_layout(block, inner, separator, indent + " ", width - 1) for block in blocks]
    if gap is not None:
        words.insert(gap, "...")
    if inner:
        return "[" + (separator.rstrip() + "\n" * len(inner) + indent).join(words) + "]"
    return "[" + _wrapped(words, separator, indent, width - max(len(separator.rstrip()), 1)) + "]"


@deferrable
def array2string(
    a: Any, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None,
    separator: str = " ", prefix: str = "", *, suffix: str = "", **changes: Any,
) -> str:  # fmt: skip
    options = _with({"linewidth": max_line_width, "precision": precision, "suppress": suppress_small, **changes})
    if a.size == 0:
        return "[]"
    edge = options["edgeitems"]
    is_summary = a.size > options["threshold"]
    gaps = [edge if is_summary and extent > 2 * edge else None for extent in a.shape]
    for axis, gap in enumerate(gaps):
        if gap is not None:
            a = a[along(axis, [*range(edge), *range(-edge, 0)])]
    words = _words(_msc.reshape(a, -1), options, a.ndim == 0)
    if a.ndim == 0:
        return words[0]
    indent = " " * (len(prefix) + 1)
    return _layout(words, list(zip(a.shape, gaps)), separator, indent, options["linewidth"] - len(suffix))


def array_str(
    a: Any, max_line_width: int | None = None, precision: int | None = None, suppress_small: Any = None
) -> str:
    return str(a[()]) if a.ndim == 0 else array2string(a, max_line_width, precision, suppress_small)


@deferrable
def array_repr(
    arr: Any, max_line_width: int | None = None, precision: int | None = None, suppress_small: Any = None
) -> str:
    prefix = "array(" if type(arr) is ndarray or hasattr(arr, "_is_composite") else type(arr).__name__ + "("
    if arr.size == 0 and arr.ndim > 1:
        text = f"{prefix}[], shape={arr.shape}"
    else:
        text = prefix + array2string(arr, max_line_width, precision, suppress_small, ", ", prefix, suffix=")")
    if arr._code in (BOOL, INT64, FLOAT64, COMPLEX128) and arr.size > 0:
        return text + ")"
    ending = f"dtype={repr(str(arr.dtype)) if arr.dtype.kind in 'SUV' and not arr.dtype.names else arr.dtype})"
    fits = len(text.rpartition("\n")[2]) + len(ending) + 2 <= (max_line_width or _options["linewidth"])
    return text + (", " if fits else ",\n" + " " * len(prefix)) + ending
