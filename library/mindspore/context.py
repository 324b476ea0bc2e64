"""Process-wide settings: the mode, the device and the saving of graphs."""

import warnings
from typing import Any

import _msc
from mindspore._arguments import one_of

GRAPH_MODE = 0
PYNATIVE_MODE = 1
STRICT = 0
COMPATIBLE = 1
LAX = 2

# Read on every call of a Cell, so it is not in `_settings`.
graph_mode = False

_DEFAULTS = {"device_target": "CPU", "device_id": 0, "save_graphs": 0, "save_graphs_path": ".", "max_call_depth": 1000}
_DEFAULTS |= {"jit_syntax_level": LAX, "enable_graph_kernel": False, "grad_for_scalar": False}
_settings: dict[str, Any] = dict(_DEFAULTS)

# These tune MindSpore's own compiler and runtime. They change no result, so they are only remembered.
_TUNING = """aoe_config aoe_tune_mode ascend_config auto_tune_mode check_bprop compile_cache_path debug_level
    deterministic disable_format_transform enable_compile_cache enable_graph_kernel enable_reduce_precision
    env_config_path exec_order gpu_config grad_for_scalar graph_kernel_flags inter_op_parallel_num jit_config
    jit_level jit_syntax_level infer_boost enable_cann_op_capture host_scheduling_max_threshold
    enable_auto_mixed_precision jit_enable_inplace_ops load_compile_cache save_compile_cache max_device_memory
    memory_offload memory_optimize_level mempool_block_size op_timeout
    pynative_synchronize reserve_class_name_in_scope runtime_num_threads support_binary variable_memory_max_size"""


def set_context(**kwargs: Any) -> None:
    global graph_mode
    for name, value in kwargs.items():
        if name == "mode":
            graph_mode = one_of(value, (GRAPH_MODE, PYNATIVE_MODE), name) == GRAPH_MODE
            continue
        if name == "device_target":
            one_of(value, ("CPU", "GPU", "Ascend"), name)
        if name in ("device_target", "save_graphs", "save_graphs_path"):
            _msc.configure(name, value)
        elif name == "print_file_path":
            warnings.warn("msc prints to stdout, and ignores print_file_path", stacklevel=2)
        elif name not in _settings and name not in _TUNING.split():
            raise ValueError(f"set_context has no setting '{name}'")
        _settings[name] = value


def _reset_between_tests() -> None:
    _settings.clear()
    _settings.update(_DEFAULTS)
    reset_auto_parallel_context()
    set_context(mode=PYNATIVE_MODE, **_DEFAULTS)


def get_context(attr_key: str) -> Any:
    if attr_key == "mode":
        return GRAPH_MODE if graph_mode else PYNATIVE_MODE
    if attr_key not in _settings and attr_key not in _TUNING.split():
        raise ValueError(f"get_context has no setting '{attr_key}'")
    return _settings.get(attr_key)


def get_jit_config() -> dict[str, Any]:
    return _settings.get("jit_config", {})


def set_device(device_target: str, device_id: int | None = None) -> None:
    set_context(device_target=device_target, device_id=device_id or 0)


def set_recursion_limit(recursion_limit: int = 1000) -> None:
    set_context(max_call_depth=recursion_limit)


def set_deterministic(deterministic: bool) -> None:
    """msc's results are the same from run to run either way."""
    set_context(deterministic="ON" if deterministic else "OFF")


class ParallelMode:
    STAND_ALONE = "stand_alone"
    DATA_PARALLEL = "data_parallel"
    HYBRID_PARALLEL = "hybrid_parallel"
    SEMI_AUTO_PARALLEL = "semi_auto_parallel"
    AUTO_PARALLEL = "auto_parallel"


_PARALLEL_DEFAULTS = {
    "parallel_mode": ParallelMode.STAND_ALONE,
    "gradients_mean": False,
    "gradient_fp32_sync": True,
    "parameter_broadcast": False,
    "device_num": 1,
    "global_rank": 0,
    "all_reduce_fusion_config": (),
    "comm_fusion": None,
}
_parallel: dict[str, Any] = dict(_PARALLEL_DEFAULTS)


def set_auto_parallel_context(**kwargs: Any) -> None:
    for name, value in kwargs.items():
        get_auto_parallel_context(name)
        if name == "parallel_mode" and value not in (ParallelMode.STAND_ALONE, ParallelMode.DATA_PARALLEL):
            raise NotImplementedError(f"msc implements data parallelism, and not the parallel_mode {value!r}")
        _parallel[name] = value


def get_auto_parallel_context(attr_key: str) -> Any:
    return _parallel[one_of(attr_key, tuple(_parallel), "a setting of the parallel context")]


def reset_auto_parallel_context() -> None:
    _parallel.update(_PARALLEL_DEFAULTS)
