def square(x):
    return x * x
# ARGS: dump-ir --arg 3.0 --stage specialize
# STDOUT: {
# STDOUT:   "version": 2,
# STDOUT:   "stage": "specialize",
# STDOUT:   "functions": [
# STDOUT:     {
# STDOUT:       "name": "square",
# STDOUT:       "results": ["float64"],
# STDOUT:       "constants": [],
# STDOUT:       "body": {"arguments": [{"id": 0, "type": "float64"}], "ops": [
# STDOUT:         {"op": "mul", "operands": [0, 0], "results": [{"id": 1, "type": "float64"}], "location": 0}
# STDOUT:       ], "yields": [1]}
# STDOUT:     }
# STDOUT:   ],
# STDOUT:   "locations": [
# STDOUT:     {"file": "json.py", "function": "square", "line": 2, "column": 12, "length": 5}
# STDOUT:   ]
# STDOUT: }
