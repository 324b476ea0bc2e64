"""Model: the loops that train and evaluate a network."""

from contextlib import ExitStack
from typing import Any

from _unused import hints, refuse
from mindspore._arguments import as_tuple, positive_int
from mindspore._typing import Function
from mindspore.amp import auto_mixed_precision, build_train_network
from mindspore.context import get_auto_parallel_context
from mindspore.nn.cell import Cell
from mindspore.nn.metrics import Loss, Metric, get_metric_fn
from mindspore.nn.wrap import WithEvalCell, WithLossCell
from mindspore.train._progress import Progress
from mindspore.train.callback import Callback, RunContext, RunState


def _metrics_of(metrics: Any) -> dict[str, Metric]:
    if not isinstance(metrics, (dict, set, type(None))):
        raise TypeError(f"'metrics' must be a dict of Metrics or a set of names, not {type(metrics).__name__}")
    return metrics if isinstance(metrics, dict) else {name: get_metric_fn(name) for name in metrics or ()}


class _Run(RunContext):
    """One call of `train` or `eval`, with its callbacks."""

    def __init__(self, callbacks: Any, **state: Any) -> None:
        self.callbacks = as_tuple(callbacks or ())
        for callback in self.callbacks:
            if not isinstance(callback, Callback):
                raise TypeError(f"a callback must be a Callback, not {type(callback).__name__}")
        self.state = RunState(cur_epoch_num=0, cur_step_num=0, list_callback=self.callbacks, **state)
        super().__init__(self.state)

    def announce(self, event: str) -> None:
        for callback in self.callbacks:
            getattr(callback, f"on_{self.state.mode}_{event}")(self)

    def repeat(self, epochs: range, dataset: Any, step: Function, after_epoch: Function) -> None:
        state = self.state
        state.batch_num, state.epoch_num = dataset.get_dataset_size(), epochs.stop - 1
        progress = Progress(len(epochs) * state.batch_num)
        with ExitStack() as stack:
            stack.callback(progress.erase)
            for callback in self.callbacks:
                stack.enter_context(callback)
            self.announce("begin")
            for state.cur_epoch_num in epochs:
                self.announce("epoch_begin")
                for batch in dataset.create_tuple_iterator():
                    state.cur_step_num += 1
                    state[state.mode + "_dataset_element"] = batch
                    self.announce("step_begin")
                    state.net_outputs = step(*batch)
                    progress.erase()
                    self.announce("step_end")
                    progress.show(state.cur_step_num)
                    if self._stop_requested:
                        break
                after_epoch(state)
                self.announce("epoch_end")
                if self._stop_requested:
                    break
            self.announce("end")


class Model:
    """As on MindSpore's CPU, `dataset_sink_mode` and `sink_size` change nothing: an epoch is one pass over the data."""

    def __init__(
        self,
        network: Cell,
        loss_fn: Any = None,
        optimizer: Any = None,
        metrics: Any = None,
        eval_network: Cell | None = None,
        eval_indexes: list[int] | None = None,
        amp_level: str = "O0",
        boost_level: str = "O0",
        **kwargs: Any,
    ) -> None:
        self._loss_fn, self._optimizer, self._metrics = loss_fn, optimizer, _metrics_of(metrics)
        refuse("Model", boost_level=boost_level != "O0")
        self.predict_network = network
        if optimizer is not None:
            self.train_network = build_train_network(network, optimizer, loss_fn, amp_level, **kwargs)
        else:
            auto_mixed_precision(network, amp_level)
            self.train_network = network if loss_fn is None else WithLossCell(network, loss_fn)
        if eval_network is None and loss_fn is not None:
            eval_network, eval_indexes = WithEvalCell(network, loss_fn), [0, 1, 2]
        self.eval_network, self._eval_indexes = eval_network, eval_indexes

    def _run(self, mode: str, callbacks: Any, **state: Any) -> _Run:
        optimizer = self._optimizer or getattr(self.train_network, "optimizer", None)
        parts = {"network": self.predict_network, "loss_fn": self._loss_fn, "optimizer": optimizer}
        parts["parallel_mode"] = get_auto_parallel_context("parallel_mode")
        parts["device_number"] = get_auto_parallel_context("device_num")
        return _Run(callbacks, mode=mode, dataset_sink_mode=False, **parts, **state)

    def train(
        self,
        epoch: int,
        train_dataset: Any,
        callbacks: Any = None,
        dataset_sink_mode: bool = False,
        sink_size: int = -1,
        initial_epoch: int = 0,
    ) -> None:
        self.fit(epoch, train_dataset, None, 1, callbacks, dataset_sink_mode, False, sink_size, initial_epoch)

    def fit(
        self,
        epoch: int,
        train_dataset: Any,
        valid_dataset: Any = None,
        valid_frequency: Any = 1,
        callbacks: Any = None,
        dataset_sink_mode: bool = False,
        valid_dataset_sink_mode: bool = False,
        sink_size: int = -1,
        initial_epoch: int = 0,
    ) -> None:
        hints(dataset_sink_mode, valid_dataset_sink_mode, sink_size)

        def validate(state: RunState) -> None:
            number, every = state.cur_epoch_num, valid_frequency
            state.metrics, state.eval_results = None, {}
            if valid_dataset is not None and (number % every == 0 if isinstance(every, int) else number in every):
                state.metrics, loss = self._evaluate(valid_dataset, None)
                state.eval_results = {**state.metrics, **loss}
                self.train_network.set_train()

        self.train_network.set_train()
        run = self._run("train", callbacks, train_network=self.train_network, train_dataset=train_dataset)
        run.repeat(
            range(initial_epoch + 1, positive_int(epoch, "epoch") + 1), train_dataset, self.train_network, validate
        )

    def _evaluate(self, dataset: Any, callbacks: Any) -> tuple[dict[str, Any], dict[str, float]]:
        network, indexes, mean_loss = self.eval_network, self._eval_indexes, Loss()
        if not self._metrics or network is None:
            raise ValueError("to evaluate, a Model needs 'metrics', and either 'loss_fn' or 'eval_network'")

        def step(*batch: Any) -> Any:
            outputs = as_tuple(network(*batch))
            if indexes is not None:
                mean_loss.update(outputs[indexes[0]])
            for metric in self._metrics.values():
                chosen = indexes and (indexes[:1] if isinstance(metric, Loss) else indexes[1:])
                metric.update(*(outputs if chosen is None else [outputs[k] for k in chosen]))
            return outputs

        def finish(state: RunState) -> None:
            state.metrics = {name: metric.eval() for name, metric in self._metrics.items()}

        for metric in self._metrics.values():
            metric.clear()
        network.set_train(False)
        run = self._run("eval", callbacks, eval_network=network, valid_dataset=dataset)
        run.repeat(range(1, 2), dataset, step, finish)
        return run.state.metrics, {} if indexes is None else {"eval_loss": mean_loss.eval()}

    def eval(self, valid_dataset: Any, callbacks: Any = None, dataset_sink_mode: bool = False) -> dict[str, Any]:
        hints(dataset_sink_mode)
        return self._evaluate(valid_dataset, callbacks)[0]

    def predict(self, *predict_data: Any) -> Any:
        return self.predict_network.set_train(False)(*predict_data)
