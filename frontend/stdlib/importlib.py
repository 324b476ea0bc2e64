"""Importing by name."""

from types import ModuleType

import _host


def import_module(name: str, package: str | None = None) -> ModuleType:
    relative = name.lstrip(".")
    if relative != name:
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        base = package.rsplit(".", len(name) - len(relative) - 1)[0]
        name = f"{base}.{relative}" if relative else base
    return _host.import_module(name)


def invalidate_caches() -> None:
    """Imports keep no cache of folders."""
