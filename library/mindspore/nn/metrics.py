"""Measures of a model's quality, accumulated over batches."""

import math
from typing import Any

import numpy as np
from mindspore._arguments import one_of, positive_int


class Metric:
    indexes: list[int] | None = None

    def set_indexes(self, indexes: list[int]) -> "Metric":
        self.indexes = indexes
        return self

    def _convert_data(self, data: Any) -> Any:
        return np.asarray(data)

    def __call__(self, *inputs: Any) -> Any:
        self.clear()
        self.update(*inputs)
        return self.eval()

    def clear(self) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define 'clear'")

    def update(self, *inputs: Any) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define 'update'")

    def eval(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define 'eval'")


def rearrange_inputs(func: Any) -> Any:
    return lambda self, *inputs: func(self, *(inputs if self.indexes is None else [inputs[k] for k in self.indexes]))


class _Sums(Metric):
    """Adds up what `_measure` gives for each batch, and hands the totals to `_result`."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._totals: Any = None

    @rearrange_inputs
    def update(self, *inputs: Any) -> None:
        parts = self._measure(*[np.asarray(each) for each in inputs])
        self._totals = parts if self._totals is None else [a + b for a, b in zip(self._totals, parts)]

    def eval(self, *args: Any, **kwargs: Any) -> Any:
        if self._totals is None:
            raise RuntimeError(f"{type(self).__name__} has seen no samples: call 'update' before 'eval'")
        return self._result(*self._totals, *args, **kwargs)

    def _measure(self, *inputs: Any) -> Any:
        raise NotImplementedError

    def _result(self, *totals: Any) -> Any:
        return totals[0] / totals[1]


def _classes(scores: Any, labels: Any) -> Any:
    labels = labels.argmax(1) if labels.shape == scores.shape and labels.shape[1] > 1 else labels
    if labels.size * scores.shape[1] != scores.size:
        raise ValueError(f"labels of shape {labels.shape} do not fit scores of shape {scores.shape}")
    return labels.reshape(scores.shape[:1] + scores.shape[2:])


class Loss(_Sums):
    def _measure(self, loss: Any) -> Any:
        return float(loss.mean()), 1


class MAE(_Sums):
    def _measure(self, y_pred: Any, y: Any) -> Any:
        return float(np.abs(y.reshape(y_pred.shape) - y_pred).sum()), len(y)


class MSE(_Sums):
    def _measure(self, y_pred: Any, y: Any) -> Any:
        return float(np.square(y.reshape(y_pred.shape) - y_pred).sum()), len(y)


class Perplexity(_Sums):
    def __init__(self, ignore_label: int | None = None) -> None:
        self.ignore_label = ignore_label
        self.clear()

    def _measure(self, y_pred: Any, y: Any) -> Any:
        labels = y.reshape(-1).astype(np.int64)
        rows = np.arange(len(labels)) if self.ignore_label is None else np.flatnonzero(labels != self.ignore_label)
        chances = y_pred.reshape(len(labels), -1)[rows, labels[rows]]
        return -float(np.log(np.maximum(chances, 1e-10)).sum()), len(rows)

    def _result(self, *totals: Any) -> Any:
        return math.exp(totals[0] / totals[1])


class _Typed(_Sums):
    def __init__(self, eval_type: str = "classification") -> None:
        self._is_multilabel = one_of(eval_type, ("classification", "multilabel"), "eval_type") == "multilabel"
        self.clear()


class Accuracy(_Typed):
    def _measure(self, y_pred: Any, y: Any) -> Any:
        right = (y_pred == y).all(1) if self._is_multilabel else y_pred.argmax(1) == _classes(y_pred, y)
        return int(right.sum()), right.size


class TopKCategoricalAccuracy(_Sums):
    def __init__(self, k: int) -> None:
        self.k = positive_int(k, "k")
        self.clear()

    def _measure(self, y_pred: Any, y: Any) -> Any:
        return int((np.argsort(-y_pred, 1)[:, : self.k] == _classes(y_pred, y)[:, None]).sum()), len(y)


class Top1CategoricalAccuracy(TopKCategoricalAccuracy):
    def __init__(self) -> None:
        super().__init__(1)


class Top5CategoricalAccuracy(TopKCategoricalAccuracy):
    def __init__(self) -> None:
        super().__init__(5)


class Fbeta(_Typed):
    """For each class, a weighted harmonic mean of precision and recall."""

    def __init__(self, beta: float) -> None:
        super().__init__()
        self._recall_share = beta**2 / (1 + beta**2)

    def _measure(self, y_pred: Any, y: Any) -> Any:
        if self._is_multilabel:
            raise NotImplementedError(f"msc implements {type(self).__name__} only for classification")
        every = np.arange(y_pred.shape[1])
        said, true = y_pred.argmax(1).reshape(-1, 1) == every, _classes(y_pred, y).reshape(-1, 1) == every
        return (said & true).sum(0), said.sum(0), true.sum(0)

    def _result(self, hits: Any, said: Any, true: Any, average: bool = False) -> Any:
        scores = hits / np.maximum(self._recall_share * true + (1 - self._recall_share) * said, 1e-300)
        return scores.mean() if average else scores


class F1(Fbeta):
    def __init__(self) -> None:
        super().__init__(1.0)


class Precision(Fbeta):
    _recall_share = 0.0
    __init__ = _Typed.__init__


class Recall(Precision):
    _recall_share = 1.0


class ConfusionMatrix(_Sums):
    """A row for each true class, and a column for each predicted one."""

    def __init__(self, num_classes: int, normalize: str = "no_norm", threshold: float = 0.5) -> None:
        self.num_classes, self.threshold = num_classes, threshold
        self.normalize = one_of(normalize, ("no_norm", "target", "prediction", "all"), "normalize")
        self.clear()

    def _measure(self, y_pred: Any, y: Any) -> Any:
        said = (
            y_pred.argmax(1)
            if y_pred.ndim > y.ndim
            else y_pred >= self.threshold
            if y_pred.dtype.kind == "f"
            else y_pred
        )
        cells = (y * self.num_classes + said).astype(np.int64).reshape(-1)
        return (np.bincount(cells, minlength=self.num_classes**2).reshape(self.num_classes, -1).astype(np.float64),)

    def _result(self, counts: Any) -> Any:
        if self.normalize == "no_norm":
            return counts
        return counts / np.maximum(counts.sum({"target": 1, "prediction": 0}.get(self.normalize), keepdims=True), 1)


def get_metric_fn(name: str, *args: Any, **kwargs: Any) -> Metric:
    kinds = {
        "acc": Accuracy,
        "accuracy": Accuracy,
        "precision": Precision,
        "recall": Recall,
        "F1": F1,
        "topk": TopKCategoricalAccuracy,
        "top_1_accuracy": Top1CategoricalAccuracy,
        "top_5_accuracy": Top5CategoricalAccuracy,
        "mae": MAE,
        "mse": MSE,
        "loss": Loss,
        "confusion_matrix": ConfusionMatrix,
    }
    if name not in kinds:
        raise KeyError(f"there is no metric named {name!r}: the names are {list(kinds)}")
    return kinds[name](*args, **kwargs)
