# ARGS: run modle.py
# ARGS: run .
# ARGS: dump-ir modle.py --stage parse
# ARGS: test modle.py
# ARGS: golden modle.py
