# ARGS: run --gard 2
# ARGS: run --grad two
# ARGS: run --grad 65
# ARGS: run --device tpu
# ARGS: run --wrt 0
# ARGS: run --out result.txt
# ARGS: dump-ir
# ARGS: dump-ir --stage specialise
# ARGS: dump-ir --stage emit --format dot
# ARGS: model.py
# ARGS:
