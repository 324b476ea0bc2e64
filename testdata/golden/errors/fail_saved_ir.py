# The .json files beside this one are damaged on purpose.
# ARGS: run truncated.json --arg 1.0
# STDERR: truncated.json: error: invalid JSON: parse error at line 3, column 1: syntax error while parsing object key - unexpected end of input; expected string literal
# EXIT: 1
# ARGS: run undefined_value.json --arg 1.0
# STDERR: undefined_value.json: error: invalid IR: (/functions/0/body/ops/0/operands/1) value 7 is not defined
# EXIT: 1
# ARGS: run future_version.json --arg 1.0
# STDERR: future_version.json: error: invalid IR: it has version 99, and this msc reads versions 1 to 2
# EXIT: 1
