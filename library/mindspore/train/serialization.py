"""Saving and loading the Parameters of a network."""

import os
import re
from typing import Any

import _files
import _host
from _unused import hints, refuse
from mindspore import log
from mindspore._arguments import as_tuple, one_of
from mindspore._typing import Function
from mindspore.common.parameter import Parameter, are_distinct
from mindspore.common.tensor import Tensor
from mindspore.nn import _matching
from mindspore.nn._loading import Load
from mindspore.nn.cell import Cell
from mindspore.nn.graph_file import export, load  # noqa: F401
from mindspore.train import _ckpt, _safetensors


def _codec(format: str) -> Any:
    return _ckpt if one_of(format, ("ckpt", "safetensors"), "format") == "ckpt" else _safetensors


def _named_values(source: Any) -> list[tuple[str, Any]]:
    if isinstance(source, Cell):
        return [*source._keyed().items(), *source._named_buffers("", True, True)]
    if isinstance(source, dict):
        return list(source.items())
    if not isinstance(source, (list, tuple)):
        raise TypeError(f"only a Cell, a list or a dict can be saved, not {type(source).__name__}")
    named = [(item["name"], item["data"]) if isinstance(item, dict) else (item.name, item) for item in source]
    if are_distinct([name for name, _ in named]):
        return named
    return [(x._alias if isinstance(x, Parameter) and x.name == name else name, x) for name, x in named]


def save_checkpoint(
    save_obj: Any,
    ckpt_file_name: Any,
    integrated_save: bool = True,
    async_save: Any = False,
    append_dict: dict[str, Any] | None = None,
    enc_key: bytes | None = None,
    enc_mode: str = "AES-GCM",
    choice_func: Function | None = None,
    crc_check: bool = False,
    format: str = "ckpt",
) -> None:
    """The file is complete when this returns, whatever `async_save` says."""
    refuse("save_checkpoint", enc_key=enc_key)
    hints(integrated_save, async_save, enc_mode)
    codec, path = _codec(format), os.fspath(ckpt_file_name)
    chosen = [(name, value) for name, value in _named_values(save_obj) if choice_func is None or choice_func(name)]
    values: dict[str, Any] = {}
    for name, value in chosen + list((append_dict or {}).items()):
        if not isinstance(name, str) or not isinstance(value, (Tensor, str, int, float)):
            raise TypeError(
                f"a checkpoint holds named tensors, numbers and strings, but {name!r} is {type(value).__name__}"
            )
        if name in values:
            raise ValueError(f"two values are named '{name}', and a checkpoint would keep only one")
        values[name] = value if isinstance(value, (Tensor, str)) else Tensor(value)
    _host.replace_file(path if path.endswith("." + format) else f"{path}.{format}", codec.encoded(values, crc_check))


def load_checkpoint(
    ckpt_file_name: Any,
    net: Cell | None = None,
    strict_load: bool = False,
    filter_prefix: Any = None,
    dec_key: bytes | None = None,
    dec_mode: str = "AES-GCM",
    specify_prefix: Any = None,
    choice_func: Function | None = None,
    crc_check: bool = False,
    remove_redundancy: bool = False,
    format: str = "ckpt",
) -> dict[str, Any]:
    refuse("load_checkpoint", dec_key=dec_key, remove_redundancy=remove_redundancy)
    hints(dec_mode)
    codec, path = _codec(format), os.fspath(ckpt_file_name)
    if not os.path.isfile(path):
        raise ValueError(f"the checkpoint {path!r} does not exist")
    if not path.endswith("." + format):
        raise ValueError(f"the checkpoint {path!r} does not end in '.{format}': is 'format' right?")

    def is_wanted(name: str) -> bool:
        if name.startswith(as_tuple(filter_prefix or ())) or not name.startswith(as_tuple(specify_prefix or "")):
            return False
        return choice_func is None or bool(choice_func(name))

    file = _files.File(path)
    entries = _checked(path, codec.entries, file, crc_check)
    values = {entry.name: _checked(path, entry.read, file) for entry in entries if is_wanted(entry.name)}
    if not values:
        raise ValueError(f"the checkpoint {path!r} holds nothing" + (" that was asked for" if entries else ""))
    loaded = {name: value if isinstance(value, str) else Parameter(value, name) for name, value in values.items()}
    if net is not None:
        load_param_into_net(net, loaded, strict_load)
    return loaded


def _convert(file_path: Any, save_path: Any, name_map: Any, pattern: str | None, source: str, target: str) -> None:
    path = os.fspath(file_path)
    folder, names = (
        (path, sorted(os.listdir(path))) if os.path.isdir(path) else (os.path.dirname(path), [os.path.basename(path)])
    )
    names = [name for name in names if name.endswith("." + source) and re.findall(pattern or "", name)]
    if not names:
        raise ValueError(f"{path!r} names no .{source} file")
    os.makedirs(save_path or folder or ".", exist_ok=True)
    for name in names:
        values = load_checkpoint(os.path.join(folder, name), format=source)
        renamed = [{"name": (name_map or {}).get(key, key), "data": value} for key, value in values.items()]
        save_checkpoint(renamed, os.path.join(save_path or folder, name.removesuffix(source) + target), format=target)


def ckpt_to_safetensors(
    file_path: Any, save_path: Any = None, name_map: Any = None, file_name_regex: Any = None, processes_num: int = 1
) -> None:
    hints(processes_num)
    _convert(file_path, save_path, name_map, file_name_regex, "ckpt", "safetensors")


def safetensors_to_ckpt(
    file_path: Any, save_path: Any = None, name_map: Any = None, file_name_regex: Any = None, processes_num: int = 1
) -> None:
    hints(processes_num)
    _convert(file_path, save_path, name_map, file_name_regex, "safetensors", "ckpt")


def _checked(path: str, read: Function, *args: Any) -> Any:
    try:
        return read(*args)
    except ValueError as cause:
        raise ValueError(f"cannot load the checkpoint {path!r}: {cause}") from None


def load_param_into_net(
    net: Cell, parameter_dict: dict[str, Any], strict_load: bool = False, remove_redundancy: bool = False
) -> tuple[list[str], list[str]]:
    """The names in `net` that were not loaded, and the names given that were not used. An error changes nothing."""
    refuse("load_param_into_net", remove_redundancy=remove_redundancy)
    if not isinstance(net, Cell) or not isinstance(parameter_dict, dict):
        raise TypeError("load_param_into_net takes a Cell and a dict of Parameters")

    def allows_cast(value: Tensor, target: Tensor) -> bool:
        return not strict_load and value.is_floating_point() == target.is_floating_point()

    buffers = net._named_buffers("", True, True)
    namings = [{**naming, **_matching.keys_of(buffers)} for naming in _matching.namings(net._paths(), parameter_dict)]
    keys, prefixes = _matching.best_match(namings, parameter_dict, not strict_load)
    loading = Load(net.cells_and_names(), keys, parameter_dict)
    loading.assign(allows_cast)
    for prefix in sorted(prefixes):
        log.warning(f"load_param_into_net removed the prefix '{prefix}' from names in the checkpoint")
    missing = loading.left_out([(parameter.name, parameter) for parameter in net.get_parameters()])
    for kind, names in (("parameters", missing), ("buffers", loading.left_out(buffers))):
        if names:
            log.warning(f"{len(names)} {kind} in the 'net' are not loaded, as the checkpoint lacks them: {names}")
    return missing, loading.unused
