"""What can be made to happen around a Cell's `construct`: hooks, and the casts of `to_float`."""

from typing import Any

import _msc
from mindspore._typing import Function
from mindspore.common._custom_gradients import insert_gradient_of, with_gradient
from mindspore.common._trees import leaves, mapped_tensors, rebuilt
from mindspore.common.dtype import Type


def cast_floats(tree: Any, dtype: Type) -> Any:
    return mapped_tensors(lambda x: x.astype(dtype, False) if x.is_floating_point() else x, tree)


def _tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


class Handle:
    def __init__(self, hooks: list[Any], entry: Any) -> None:
        self._hooks = hooks
        self._entry = entry

    def remove(self) -> None:
        self._hooks[:] = [entry for entry in self._hooks if entry is not self._entry]


class Hooks:
    """A hook that returns something other than None replaces the last thing that it was given."""

    def __init__(self) -> None:
        self._stages: dict[str, list[Any]] = {"forward_pre": [], "forward": [], "backward_pre": [], "backward": []}

    def add(self, stage: str, hook: Function, with_kwargs: bool) -> Handle:
        if not callable(hook):
            raise TypeError(f"a hook must be a function, not {type(hook).__name__}")
        entry = [hook, with_kwargs]
        self._stages[stage].append(entry)
        return Handle(self._stages[stage], entry)

    def around(self, cell: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        for hook, with_kwargs in self._stages["forward_pre"]:
            changed = hook(cell, args, kwargs) if with_kwargs else hook(cell, args)
            if changed is not None:
                args, kwargs = changed if with_kwargs else (_tuple(changed), kwargs)
        out = self._watched(cell, args, kwargs) if self._stages["backward"] else cell._construct(args, kwargs)
        for hook, with_kwargs in self._stages["forward"]:
            changed = hook(cell, args, kwargs, out) if with_kwargs else hook(cell, args, out)
            out = out if changed is None else changed
        for hook, _ in reversed(self._stages["backward_pre"]):
            hooked = insert_gradient_of(lambda dout, hook=hook: hook(cell, dout), _tuple(out))
            out = hooked if isinstance(out, tuple) else hooked[0]
        return out

    def _watched(self, cell: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """A hook sees the gradients of the inputs and of the outputs together.

        In compiled code, the latter travel back as the gradient of a carrier, which the inputs' marker makes and the
        outputs' marker takes. In uncompiled code, the one marker leaves them for the other.
        """
        if not _msc.staging():
            return cell._construct(args, kwargs)
        zeros = _msc.zeros_like_result(lambda: cell._construct(args, kwargs))
        left: list[Any] = []

        def pass_on(_y: Any, _carrier: Any, _out: Any, dout: Any) -> tuple[Any, Any]:
            if zeros is None:
                left[:] = [tuple(leaves(dout))]
            return dout, tuple(leaves(dout))

        def call_hooks(_inputs: Any, _carrier: Any, _out: Any, dout: Any) -> tuple[Any, Any]:
            by_input, by_output = dout
            if zeros is None and not left:
                raise NotImplementedError("in uncompiled code, a backward hook has no forward or second derivative")
            for hook, _ in self._stages["backward"]:
                changed = hook(cell, by_input, left[0] if left else by_output)
                by_input = by_input if changed is None else _tuple(changed)
            return by_input, by_output

        inputs, carrier = with_gradient(lambda *both: both, call_hooks, (tuple(leaves(args)), zeros or ()))
        out = cell._construct(rebuilt(args, iter(inputs)), kwargs)
        return with_gradient(lambda y, _: y, pass_on, (out, carrier))
