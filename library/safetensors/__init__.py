"""The part of the safetensors package that works with NumPy, which MindSpore installs for its users."""

import os
from typing import Any

from _files import File
from _unused import refuse
from mindspore._arguments import one_of
from mindspore.train import _safetensors


class SafetensorError(Exception):
    pass


class safe_open:
    def __init__(self, filename: Any, framework: str, device: Any = "cpu") -> None:
        one_of(framework, ("np", "numpy"), "framework")
        refuse("safe_open", device=device != "cpu")
        self._path, self._file = os.fspath(filename), File(filename)
        entries, self._metadata = self._checked(_safetensors.header, self._file)
        self._entries = {entry.name: entry for entry in entries}

    def _checked(self, read: Any, *args: Any) -> Any:
        try:
            return read(*args)
        except ValueError as cause:
            raise SafetensorError(f"cannot read {self._path!r}: {cause}") from None

    def __enter__(self) -> "safe_open":
        return self

    def __exit__(self, *error: Any) -> None:
        pass

    def keys(self) -> list[str]:
        return list(self._entries)

    def metadata(self) -> dict[str, str] | None:
        return self._metadata or None

    def get_tensor(self, name: str) -> Any:
        if name not in self._entries:
            raise SafetensorError(f"{self._path!r} has no tensor named {name!r}")
        return self._checked(self._entries[name].read, self._file).asnumpy()
