def loud(x):
    print(x)
    return x
# ARGS: build --arg 1.0
# STDERR: msc: error: --out is required
# EXIT: 2
# ARGS: build --arg 1.0 -o loud.dll
# STDERR: msc: error: -o: 'loud.dll' must end in .so or .a
# EXIT: 2
# ARGS: build --arg 1.0 -o libmy-model.so
# STDERR: msc: error: -o: 'my-model' begins the names of C functions, so it must be an identifier other than 'msc'
# EXIT: 2
# ARGS: build --arg 1.0 -o loud.a --device cuda
# STDERR: msc: error: an exported library runs on the CPU
# EXIT: 2
# ARGS: build --arg 1.0 -o loud.a
# STDERR: fail_build.py:2:5: error: NotImplementedError: an exported function cannot print
# STDERR:     print(x)
# STDERR:     ^~~~~~~~
# EXIT: 1
