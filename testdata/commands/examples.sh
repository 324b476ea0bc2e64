#!/usr/bin/env bash
# Each example learns what it should. parallel.sh runs the data-parallel one.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

last_line() { "$MSC" run --strict "$ROOT/testdata/examples/$1.py" | tail -1; }

expect "fit_ode" "$(last_line fit_ode)" "frequency 2.00, damping 0.30"
expect "physics_informed" "$(last_line physics_informed | awk '{ print ($3 < 1e-3 ? "accurate" : $0) }')" accurate
expect "classifier" "$(last_line classifier | awk '{ print ($2 > 0.95 ? "accurate" : $0) }')" accurate
expect "predators" "$(last_line predators)" "birth 0.56 (2%), predation 0.029 (3%), growth 0.025 (2%), death 0.82 (1%)"
