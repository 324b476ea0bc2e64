"""Making a primitive costs little here, so there is no cache."""


def _get_cache_prim(cls: type) -> type:
    return cls
