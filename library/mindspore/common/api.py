"""`jit`, and the decorators that tell the compiler about a function."""

from typing import Any

import _host
import _msc
from _unused import hints
from mindspore._arguments import as_tuple, one_of
from mindspore._typing import Function
from mindspore.common import _calls, _dialect
from mindspore.common._signature import Signature, parameter_names
from mindspore.common._trees import leaves
from msc._compiling import name_after


def jit(
    function: Function | None = None,
    *,
    input_signature: Any = None,
    capture_mode: str = "ast",
    jit_level: str = "O0",
    dynamic: int = 0,
    fullgraph: bool = False,
    backend: str = "",
    **options: Any,
) -> Any:
    """Compiles `function` when it is called. The options choose among MindSpore's compilers, and msc has one."""
    one_of(capture_mode, ("ast", "bytecode", "trace"), "capture_mode")
    one_of(jit_level, ("O0", "O1", "O2"), "jit_level")
    function = function if function is not None else options.pop("fn", None)
    hints(dynamic, backend, options)

    def decorate(fn: Any) -> Function:
        if not callable(fn):
            raise TypeError(f"jit takes a function or a Cell, not {type(fn).__name__}")
        if isinstance(fn, type):
            fn.construct = decorate(fn.construct)  # type: ignore[attr-defined]
            return fn
        staged: Any = (
            _compile(fn, fullgraph) if input_signature is None else _compile_declared(fn, as_tuple(input_signature))
        )
        name_after(staged, fn)
        staged._is_jit = True
        return staged

    return decorate if function is None else decorate(function)


def _compile(fn: Function, is_strict: bool) -> Function:
    compiled, dynamic = _msc.Compiled(fn, _dialect.GRAPH), getattr(fn, "_dynamic", None)

    def staged(*args: Any, **kwargs: Any) -> Any:
        if dynamic is None or _msc.staging():
            result = compiled(*args, **kwargs)
        else:
            axes = Signature(dynamic[: len(args)], fn).check(args[: len(dynamic)])
            result = _msc.Compiled(fn, _dialect.GRAPH, axes)(*args, **kwargs)
        if not _msc.staging():
            _calls.last = (staged, args, kwargs)
            if _msc.holds_dict(result):
                return _dialect.with_syntax_level(result, is_strict)
        return result

    return staged


def _compile_declared(fn: Function, declared: tuple[Any, ...]) -> Function:
    is_method = parameter_names(fn)[:1] == ("self",)
    signature = Signature((None, *declared) if is_method else declared, fn)

    def staged(*args: Any, **kwargs: Any) -> Any:
        if _msc.staging():
            return _msc.Compiled(fn, _dialect.GRAPH)(*args, **kwargs)
        result = _msc.Compiled(fn, _dialect.GRAPH, signature.check(args))(*args, **kwargs)
        _calls.last = (staged, args, kwargs)
        return result

    staged._signature = signature  # type: ignore[attr-defined]
    return staged


def enable_dynamic(**declared: Any) -> Function:
    """Declares some arguments by name, as `input_signature` does all of them. It goes under `jit`."""

    def decorate(fn: Function) -> Function:
        if hasattr(fn, "_is_jit"):
            raise ValueError("`enable_dynamic` must be written below `jit`")
        for name, value in declared.items():
            if name not in parameter_names(fn):
                raise KeyError(f"'{name}' is not a parameter of {fn.__name__}")
            if not leaves(value):
                raise TypeError(f"'{name}' must be declared by a Tensor, not {type(value).__name__}")
        fn._dynamic = [declared.get(name) for name in parameter_names(fn)]  # type: ignore[attr-defined]
        return fn

    return decorate


def no_inline(fn: Any) -> Any:
    fn.no_inline = True
    return fn


def jit_class(cls: type) -> type:
    """Any class can be used in a graph."""
    return cls


def lazy_inline(fn: Function | None = None, attrs: Any = None, policy: Any = None) -> Any:
    """A hint that shortens MindSpore's compile time, and changes no result."""
    hints(attrs, policy)
    return fn if fn is not None else lambda marked: marked


def constexpr(
    fn: Function | None = None,
    get_instance: bool = True,
    name: str | None = None,
    reuse_result: bool = True,
    check: bool = True,
) -> Any:
    """Any function of known values is computed while its graph is compiled."""
    hints(name, reuse_result, check)

    def decorate(marked: Function) -> Function:
        return marked if get_instance else lambda: marked

    return decorate if fn is None else decorate(fn)


def recompute(block: Function, *args: Any, **kwargs: Any) -> Any:
    """A hint about memory, which changes no result."""
    return block(*args, **kwargs)


def ms_memory_recycle() -> None:
    _host.collect_cycles()


class _Executor:
    def sync(self) -> None:
        """Every call has finished when it returns."""

    def compile(
        self, obj: Any, *args: Any, phase: str = "", do_convert: bool = True, jit_config_dict: Any = None, **kwargs: Any
    ) -> None:
        """Raises what compiling the call would, and runs nothing."""
        hints(phase, do_convert, jit_config_dict)
        obj.compile(*args, **kwargs)


_pynative_executor = _cell_graph_executor = _Executor()


class JitConfig:
    def __init__(self, jit_level: str = "", exc_mode: str = "auto", jit_syntax_level: str = "", **options: Any) -> None:
        one_of(jit_level, ("", "O0", "O1", "O2"), "jit_level")
        one_of(jit_syntax_level, ("", "STRICT", "COMPATIBLE", "LAX"), "jit_syntax_level")
        named = {"jit_level": jit_level, "exc_mode": exc_mode, "jit_syntax_level": jit_syntax_level}
        self.jit_config_dict = {**named, **options}
