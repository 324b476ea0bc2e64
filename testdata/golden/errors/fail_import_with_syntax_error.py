print("before")
import fail_syntax
# ARGS: run
