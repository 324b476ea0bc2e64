"""The checks of arguments that programs borrow from MindSpore. Each returns the value that it has checked."""

import math
from typing import Any

from mindspore._arguments import as_tuple, one_of, positive_int, within


def _subject(arg_name: str | None, prim_name: str | None) -> str:
    return (f"{prim_name}." if prim_name else "") + (arg_name or "value")


def check_value_type(arg_name: str | None, arg_value: Any, valid_types: Any, prim_name: str | None = None) -> Any:
    types = as_tuple(valid_types)
    if not isinstance(arg_value, types) or (isinstance(arg_value, bool) and bool not in types):
        names = " or ".join([each.__name__ for each in types])
        raise TypeError(f"'{_subject(arg_name, prim_name)}' must be {names}, not {type(arg_value).__name__}")
    return arg_value


def check_bool(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return check_value_type(arg_name, arg_value, bool, prim_name)


def check_is_int(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return check_value_type(arg_name, arg_value, int, prim_name)


def check_is_float(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return check_value_type(arg_name, arg_value, float, prim_name)


def check_positive_int(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return positive_int(arg_value, _subject(arg_name, prim_name))


def check_positive_float(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return within(check_is_float(arg_value, arg_name, prim_name), 5e-324, math.inf, _subject(arg_name, prim_name))


def check_non_negative_int(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return within(check_is_int(arg_value, arg_name, prim_name), 0, math.inf, _subject(arg_name, prim_name))


def check_non_negative_float(arg_value: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return within(check_is_float(arg_value, arg_name, prim_name), 0, math.inf, _subject(arg_name, prim_name))


def check_string(arg_value: Any, valid_values: Any, arg_name: str | None = None, prim_name: str | None = None) -> Any:
    return one_of(arg_value, tuple(valid_values), _subject(arg_name, prim_name))
