import sys

sys.exit(int(sys.argv[1]) if len(sys.argv) > 1 else "giving up")
# ARGS: run
# ARGS: run -- 3
