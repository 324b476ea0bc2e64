"""Starting communication, and the groups of ranks."""

import os
from collections.abc import Sequence

import _mpi
from _unused import hints
from mindspore._arguments import one_of
from mindspore.context import set_auto_parallel_context

HCCL_WORLD_COMM_GROUP = "hccl_world_group"
NCCL_WORLD_COMM_GROUP = "nccl_world_group"
MCCL_WORLD_COMM_GROUP = "mccl_world_group"
_WORLD_NAMES = (HCCL_WORLD_COMM_GROUP, NCCL_WORLD_COMM_GROUP, MCCL_WORLD_COMM_GROUP)

# The variable in which each launcher gives the number of processes, and one that marks a process as its own.
_LAUNCHERS = {
    "MindSpore's msrun": ("MS_WORKER_NUM", "MS_WORKER_NUM"),
    "MindSpore's rank table": ("RANK_SIZE", "RANK_ID"),
    "MPICH's or Intel's mpiexec": ("PMI_SIZE", "PMI_SIZE"),
    "MVAPICH's mpirun_rsh": ("MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE"),
    "torchrun": ("WORLD_SIZE", "RANK"),
    "Slurm's srun": ("SLURM_STEP_NUM_TASKS", "SLURM_STEP_NUM_TASKS"),
}


class GlobalComm:
    BACKEND = "mccl"
    WORLD_COMM_GROUP = MCCL_WORLD_COMM_GROUP
    INITED = False


class _Group:
    def __init__(self, number: int, ranks: Sequence[int] = ()) -> None:
        self.rank, self.size, self.local_rank, self.local_size = _mpi.place(number)
        self.number, self.ranks = number, tuple(ranks or range(self.size))


class _Groups:
    """An instance's attributes are guarded, so that code compiled before `init` is not reused after it."""

    def __init__(self) -> None:
        self.by_name: dict[str, _Group] = {}


_groups = _Groups()


def _group_named(name: str | None) -> _Group:
    if not _groups.by_name:
        raise RuntimeError("communication has not been initialized: call mindspore.communication.init() first")
    if name is not None and not isinstance(name, str):
        raise TypeError(f"'group' must be a str, not {type(name).__name__}")
    group = _groups.by_name.get(name or MCCL_WORLD_COMM_GROUP)
    if group is None:
        raise ValueError(f"this rank is in no group named {name!r}")
    return group


def _check_launcher(size: int) -> None:
    """Processes that Open MPI does not know of would each train alone, and all write the files of rank 0."""
    if "OMPI_COMM_WORLD_SIZE" in os.environ:  # Any other launcher's variables were inherited through mpirun.
        return
    if os.environ.get("MS_ROLE", "MS_WORKER") != "MS_WORKER":
        raise RuntimeError(f"msc has no role {os.environ['MS_ROLE']}: start the job with Open MPI's mpirun, not msrun")
    for launcher, (variable, mark) in _LAUNCHERS.items():
        count = os.environ.get(variable, "").strip()
        if mark in os.environ and count.isdigit() and int(count) > size:
            raise RuntimeError(
                f"{launcher} started {count} processes ({variable}={count}), but msc cannot reach the others: "
                f"start them with Open MPI, as in `mpirun -n {count} msc run ...`"
            )


def init(backend_name: str | None = None) -> None:
    """Every backend is MPI."""
    one_of(backend_name, (None, "mccl", "nccl", "hccl"), "backend_name")
    if "PMIX_RANK" not in os.environ:  # Open MPI also finds the ranks of a launcher that speaks PMIx.
        _check_launcher(1)
    world = _Group(_mpi.start())
    _check_launcher(world.size)
    _groups.by_name.update(dict.fromkeys(_WORLD_NAMES, world))
    GlobalComm.INITED = True
    set_auto_parallel_context(device_num=world.size, global_rank=world.rank)


def release() -> None:
    _groups.by_name.clear()
    GlobalComm.INITED = False


def get_rank(group: str = MCCL_WORLD_COMM_GROUP) -> int:
    return _group_named(group).rank


def get_group_size(group: str = MCCL_WORLD_COMM_GROUP) -> int:
    return _group_named(group).size


def get_local_rank(group: str = MCCL_WORLD_COMM_GROUP) -> int:
    return _group_named(group).local_rank


def get_local_rank_size(group: str = MCCL_WORLD_COMM_GROUP) -> int:
    return _group_named(group).local_size


def get_process_group_ranks(group: str = MCCL_WORLD_COMM_GROUP) -> list[int]:
    return list(_group_named(group).ranks)


def get_world_rank_from_group_rank(group: str, group_rank_id: int) -> int:
    ranks = _group_named(group).ranks
    return ranks[one_of(group_rank_id, tuple(range(len(ranks))), "group_rank_id")]


def get_group_rank_from_world_rank(world_rank_id: int, group: str) -> int:
    ranks = _group_named(group).ranks
    return ranks.index(one_of(world_rank_id, ranks, "world_rank_id"))


def create_group(group: str, rank_ids: Sequence[int], options: object = None) -> None:
    """A rank that is not among `rank_ids` may call it too, to no effect."""
    hints(options)
    world = _group_named(None)
    if not rank_ids or len(set(rank_ids)) != len(rank_ids) or not set(rank_ids) <= set(world.ranks):
        raise ValueError(f"a group needs distinct ranks from 0 to {world.size - 1}, but got {rank_ids}")
    if group in _groups.by_name:
        if _groups.by_name[group].ranks != tuple(rank_ids):
            raise ValueError(f"there is already a group named {group!r}, with other ranks")
    elif world.rank in rank_ids:
        _groups.by_name[group] = _Group(_mpi.create_group(rank_ids), rank_ids)


def destroy_group(group: str) -> None:
    if _group_named(group) is _group_named(None):
        raise ValueError("the world group cannot be destroyed")
    del _groups.by_name[group]
