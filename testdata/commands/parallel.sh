#!/usr/bin/env bash
# Several processes under mpirun, on this machine alone.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

echo 'from mindspore.communication import init; init()' > joins.py
for variables in PMI_SIZE=2 MS_WORKER_NUM=2 SLURM_STEP_NUM_TASKS=2 "WORLD_SIZE=2 RANK=1" "RANK_SIZE=2 RANK_ID=0"; do
  # shellcheck disable=SC2086
  expect "a launcher that sets $variables" \
    "$(outcome env $variables "$MSC" run joins.py | grep -oE 'started 2 processes|status [0-9]+')" "started 2 processes
status 1"
done

command -v mpirun > /dev/null || skip "mpirun is not installed"

ranks() { "$ROOT/scripts/local-ranks" "$1" "$MSC" "${@:2}"; }

SLURM_STEP_NUM_TASKS=4 ranks 2 run joins.py  # As where mpirun starts its daemons through Slurm.
ranks 3 test "$ROOT/testdata/parallel"

example=$ROOT/testdata/examples/data_parallel.py
alone=$(ranks 1 run "$example" 2> /dev/null)
expect "the loss falls" "$(awk 'NR == 1 { first = $4 } END { print NR, ($4 < first / 2) }' <<< "$alone")" "4 1"
for count in 2 4; do expect "the losses of $count ranks" "$(ranks $count run "$example" 2> /dev/null)" "$alone"; done

cat > quits.py << 'END'
import sys
from mindspore import Tensor, ops
from mindspore.communication import get_rank, init
init()
if get_rank() == 1:
    raise KeyError("only rank 1") if sys.argv[1] == "fails" else SystemExit
ops.AllReduce()(Tensor(1.0))
END
ending() { outcome ranks 2 run quits.py -- "$1" | grep -oE "$2|status [0-9]+" | uniq; }
expect "one rank's error ends the job" "$(ending fails "KeyError: 'only rank 1'")" "KeyError: 'only rank 1'
status 1"
expect "so does one that ends early" "$(ending ends "has finished")" "has finished
status 1"
