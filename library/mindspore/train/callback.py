"""Callbacks, which `Model` calls around a run, an epoch and a step."""

import math
import os
import time
from typing import Any

from _unused import hints, refuse
from mindspore._arguments import one_of
from mindspore._typing import Function
from mindspore.common._trees import leaves
from mindspore.train.serialization import save_checkpoint


class RunState(dict):  # type: ignore[type-arg]
    """What `original_args` gives. Its keys are attributes too."""

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"the run has no '{key}'")
        return self[key]

    def __setattr__(self, key: str, value: Any) -> None:
        self[key] = value


class RunContext:
    def __init__(self, original_args: Any) -> None:
        self._original_args = original_args
        self._stop_requested = False

    def original_args(self) -> Any:
        return self._original_args

    def request_stop(self) -> None:
        self._stop_requested = True

    def get_stop_requested(self) -> bool:
        return self._stop_requested


def _older(name: str) -> Function:
    return lambda self, run_context: getattr(self, name)(run_context)


class Callback:
    """By default, each `on_` method calls the older method that serves both training and evaluation."""

    def begin(self, run_context: RunContext) -> None:
        hints(run_context)

    epoch_begin = epoch_end = step_begin = step_end = end = begin
    on_train_begin = on_eval_begin = _older("begin")
    on_train_epoch_begin = on_eval_epoch_begin = _older("epoch_begin")
    on_train_epoch_end = on_eval_epoch_end = _older("epoch_end")
    on_train_step_begin = on_eval_step_begin = _older("step_begin")
    on_train_step_end = on_eval_step_end = _older("step_end")
    on_train_end = on_eval_end = _older("end")

    def __enter__(self) -> "Callback":
        return self

    def __exit__(self, *error: Any) -> None:
        pass


class LambdaCallback(Callback):
    def __init__(self, **handlers: Function | None) -> None:
        for name, handler in handlers.items():
            if not name.startswith("on_") or not hasattr(self, name):
                raise TypeError(f"LambdaCallback() has no argument '{name}'")
            if handler is not None:
                setattr(self, name, handler)


def _loss_of(state: RunState) -> Any:
    return leaves(state.net_outputs)[0].asnumpy().mean()


def _step_in_epoch(state: RunState) -> int:
    return (state.cur_step_num - 1) % state.batch_num + 1


class LossMonitor(Callback):
    def __init__(self, per_print_times: int = 1) -> None:
        self._per_print_times = per_print_times

    def on_train_step_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        loss, place = float(_loss_of(state)), f"epoch: {state.cur_epoch_num} step: {_step_in_epoch(state)}"
        if not math.isfinite(loss):
            raise ValueError(f"{place}: the loss is {loss}, so training stops")
        if self._per_print_times and state.cur_step_num % self._per_print_times == 0:
            print(f"{place}, loss is {loss}", flush=True)

    def on_train_epoch_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        if state.get("metrics"):
            print(f"Eval result: epoch {state.cur_epoch_num}, metrics: {state.metrics}", flush=True)


class TimeMonitor(Callback):
    def __init__(self, data_size: int | None = None, data_time: bool = False) -> None:
        self.data_size, self.data_time = data_size, data_time
        self.epoch_time = self._step_ended = time.time()
        self.data_time_sum = 0.0

    def epoch_begin(self, run_context: RunContext) -> None:
        hints(run_context)
        self.epoch_time = self._step_ended = time.time()
        self.data_time_sum = 0.0

    def on_train_step_begin(self, run_context: RunContext) -> None:
        self.data_time_sum += time.time() - self._step_ended
        super().on_train_step_begin(run_context)

    def on_train_step_end(self, run_context: RunContext) -> None:
        super().on_train_step_end(run_context)
        self._step_ended = time.time()

    def epoch_end(self, run_context: RunContext) -> None:
        state, spent = run_context.original_args(), 1000 * (time.time() - self.epoch_time)
        steps = state.batch_num or self.data_size or 1
        data = f" (data time: {1000 * self.data_time_sum / steps:5.3f} ms)" if self.data_time else ""
        each = f"per step time: {spent / steps:5.3f} ms{data}"
        print(f"{state.mode.title()} epoch time: {spent:5.3f} ms, {each}", flush=True)


class History(Callback):
    def __init__(self) -> None:
        self.history: dict[str, list[Any]] = {}
        self.epoch: dict[str, list[int]] = {"epoch": []}

    def epoch_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        self.epoch["epoch"].append(state.cur_epoch_num)
        for name, value in {"net_output": _loss_of(state), **(state.get("metrics") or {})}.items():
            self.history.setdefault(name, []).append(value)


class LearningRateScheduler(Callback):
    def __init__(self, learning_rate_function: Function) -> None:
        self.learning_rate_function = learning_rate_function

    def on_train_step_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        rate = state.optimizer.learning_rate
        rate.set_data(self.learning_rate_function(float(rate), state.cur_step_num))


class _Plateau(Callback):
    """Counts the epochs since the monitored value last improved."""

    def _watch(self, monitor: str, mode: str, min_delta: float, best: float | None = None) -> None:
        rises = one_of(mode, ("auto", "min", "max"), "mode") == "max" or (
            mode == "auto" and "loss" not in monitor.lower()
        )
        self.monitor, self.min_delta, self._sign = monitor, abs(min_delta), 1 if rises else -1
        self.best, self.wait = best, 0

    def _improves(self, state: RunState) -> bool | None:
        """None if this epoch has no such value."""
        results = {"loss": _loss_of(state), **state.get("eval_results", {})}
        if self.monitor not in results:
            return None
        value = results[self.monitor]
        improves = self.best is None or (value - self.best) * self._sign > self.min_delta
        self.best, self.wait = (value, 0) if improves else (self.best, self.wait + 1)
        return improves


class EarlyStopping(_Plateau):
    def __init__(
        self,
        monitor: str = "eval_loss",
        min_delta: float = 0,
        patience: int = 0,
        verbose: bool = False,
        mode: str = "auto",
        baseline: float | None = None,
        restore_best_weights: bool = False,
    ) -> None:
        self._watch(monitor, mode, min_delta, baseline)
        self.patience, self.verbose, self.restore_best_weights = patience, verbose, restore_best_weights
        self._saved: list[Any] = []

    def on_train_epoch_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        improves = self._improves(state)
        if improves and self.restore_best_weights:
            self._saved = [(weight, weight.value()) for weight in state.train_network.get_parameters()]
        if improves is False and self.wait >= self.patience:
            run_context.request_stop()
            for weight, value in self._saved:
                weight.set_data(value)
            if self.verbose:
                print(f"Epoch {state.cur_epoch_num:05d}: early stopping")


class ReduceLROnPlateau(_Plateau):
    def __init__(
        self,
        monitor: str = "eval_loss",
        factor: float = 0.1,
        patience: int = 10,
        verbose: bool = False,
        mode: str = "auto",
        min_delta: float = 1e-4,
        cooldown: int = 0,
        min_lr: float = 0,
    ) -> None:
        self._watch(monitor, mode, min_delta)
        self.factor, self.min_lr = factor, min_lr
        self.patience, self.verbose, self.cooldown = patience, verbose, cooldown
        self._cooling = 0

    def on_train_epoch_end(self, run_context: RunContext) -> None:
        state = run_context.original_args()
        improves = self._improves(state)
        if self._cooling:
            self._cooling -= 1
            self.wait = int(improves is False and not self._cooling)
        if improves is False and not self._cooling and self.wait >= self.patience:
            rate = state.optimizer.learning_rate
            rate.set_data(max(float(rate) * self.factor, min(self.min_lr, float(rate))))
            self._cooling, self.wait = self.cooldown, 0
            if self.verbose:
                print(f"Epoch {state.cur_epoch_num:05d}: ReduceLROnPlateau reducing learning rate to {float(rate)}.")


class CheckpointConfig:
    def __init__(
        self,
        save_checkpoint_steps: int = 1,
        save_checkpoint_seconds: int = 0,
        keep_checkpoint_max: int = 5,
        keep_checkpoint_per_n_minutes: int = 0,
        integrated_save: bool = True,
        async_save: Any = False,
        saved_network: Any = None,
        append_info: list[Any] | None = None,
        *,
        crc_check: bool = False,
        format: str = "ckpt",
    ) -> None:
        refuse("CheckpointConfig", keep_checkpoint_per_n_minutes=keep_checkpoint_per_n_minutes or None)
        hints(integrated_save, async_save)
        self.save_checkpoint_steps, self.save_checkpoint_seconds = save_checkpoint_steps, save_checkpoint_seconds
        self.keep_checkpoint_max, self.saved_network = keep_checkpoint_max, saved_network
        self.append_info, self.crc_check, self.format = append_info or [], crc_check, format


class ModelCheckpoint(Callback):
    """Never replaces or removes the files of an earlier run: it takes a numbered prefix instead."""

    def __init__(self, prefix: str = "CKP", directory: Any = None, config: CheckpointConfig | None = None) -> None:
        self._config, self._directory = config or CheckpointConfig(), os.fspath(directory or ".")
        os.makedirs(self._directory, exist_ok=True)
        taken, number = {name.rpartition("-")[0] for name in os.listdir(self._directory)}, 0
        self._prefix = prefix
        while self._prefix in taken:
            number += 1
            self._prefix = f"{prefix}_{number}"
        self._files: list[str] = []
        self._saved_step, self._saved_time = 0, time.time()

    @property
    def latest_ckpt_file_name(self) -> str:
        return self._files[-1] if self._files else ""

    def on_train_step_end(self, run_context: RunContext) -> None:
        state, steps = run_context.original_args(), self._config.save_checkpoint_steps
        waited = time.time() - self._saved_time >= (self._config.save_checkpoint_seconds or math.inf)
        if state.cur_step_num >= self._saved_step + steps if steps else waited:
            self._save(state)

    def on_train_end(self, run_context: RunContext) -> None:
        if run_context.original_args().cur_step_num != self._saved_step:
            self._save(run_context.original_args())

    def _save(self, state: RunState) -> None:
        config, extras = self._config, {}
        for info in config.append_info:
            counts = {"epoch_num": state.cur_epoch_num, "step_num": state.cur_step_num}
            extras.update(info if isinstance(info, dict) else {info: counts[info]})
        name = f"{self._prefix}-{state.cur_epoch_num}_{_step_in_epoch(state)}.{config.format}"
        path, network = os.path.join(self._directory, name), config.saved_network or state.train_network
        save_checkpoint(network, path, append_dict=extras, crc_check=config.crc_check, format=config.format)
        self._files.append(path)
        self._saved_step, self._saved_time = state.cur_step_num, time.time()
        while len(self._files) > (config.keep_checkpoint_max or math.inf):
            os.remove(self._files.pop(0))
