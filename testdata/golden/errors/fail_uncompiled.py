# A graph that needs a tensor's value on the host runs all the same, with a note, unless it must be compiled.
import mindspore as ms

names = {}


@ms.jit
def spell(x):
    return x * len(names.setdefault(int(x), "two"))


print(spell(ms.Tensor(2)))
# ARGS: run
# STDOUT: 6
# STDERR: msc: note: fail_uncompiled.py:9: this graph runs uncompiled, and so slowly, because a value that is known only at run time is used as a key
# ARGS: run --strict
# STDERR: fail_uncompiled.py:9:20: error: RuntimeError: this graph cannot be compiled, because a value that is known only at run time is used as a key
# STDERR:     return x * len(names.setdefault(int(x), "two"))
# STDERR:                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# STDERR: fail_uncompiled.py:12:7: note: in 'spell', called from here
# EXIT: 1
# ARGS: dump-ir --stage specialize
# STDERR: msc: note: fail_uncompiled.py:9: this graph runs uncompiled, and so slowly, because a value that is known only at run time is used as a key
# STDERR: 6
# STDERR: fail_uncompiled.py:9:20: error: RuntimeError: this graph cannot be compiled, because a value that is known only at run time is used as a key
# STDERR:     return x * len(names.setdefault(int(x), "two"))
# STDERR:                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
