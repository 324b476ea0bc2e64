# ARGS: run modle.py
# STDERR: modle.py: error: cannot read: No such file or directory
# EXIT: 2
# ARGS: run .
# STDERR: .: error: cannot read: Is a directory
# EXIT: 2
# ARGS: dump-ir modle.py --stage parse
# STDERR: modle.py: error: cannot read: No such file or directory
# EXIT: 2
# ARGS: test modle.py
# STDERR: msc test: error: modle.py: no such file or directory
# EXIT: 2
# ARGS: golden modle.py
# STDERR: msc: error: modle.py: cannot read: No such file or directory
# EXIT: 2
