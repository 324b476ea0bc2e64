def clip(x, top=1):
    return top if x > top else x  # Comments leave no trace.
# ARGS: dump-ir --stage parse --format text
# STDOUT: (Block
# STDOUT:   (Function clip (Parameters (Parameter x _) (Parameter top (Integer 1))) (Block
# STDOUT:     (Return (Conditional (Compare (Name x) (Comparison > (Name top))) (Name top) (Name x))))))
# ARGS: dump-ir --stage parse
# STDOUT: {"version": 1, "stage": "parse", "file": "parse.py", "tree": {"kind": "Block", "line": 1, "column": 1, "children": [
# STDOUT: {"kind": "Function", "line": 1, "column": 1, "text": "clip", "children": [{"kind": "Parameters", "line": 1, "column": 5, "children": [{"kind": "Parameter", "line": 1, "column": 10, "text": "x", "children": [null]}, {"kind": "Parameter", "line": 1, "column": 13, "text": "top", "children": [{"kind": "Integer", "line": 1, "column": 17, "text": "1"}]}]}, {"kind": "Block", "line": 2, "column": 5, "children": [
# STDOUT: {"kind": "Return", "line": 2, "column": 5, "children": [{"kind": "Conditional", "line": 2, "column": 12, "children": [{"kind": "Compare", "line": 2, "column": 19, "children": [{"kind": "Name", "line": 2, "column": 19, "text": "x"}, {"kind": "Comparison", "line": 2, "column": 19, "op": ">", "children": [{"kind": "Name", "line": 2, "column": 23, "text": "top"}]}]}, {"kind": "Name", "line": 2, "column": 12, "text": "top"}, {"kind": "Name", "line": 2, "column": 32, "text": "x"}]}]}]}]}]}}
