import sys

sys.exit(int(sys.argv[1]) if len(sys.argv) > 1 else "giving up")
# ARGS: run
# STDERR: giving up
# EXIT: 1
# ARGS: run -- 3
# EXIT: 3
