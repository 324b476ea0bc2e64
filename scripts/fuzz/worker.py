"""Runs in msc. Imports each module that is named on stdin, so that one process serves many programs."""

import importlib
import sys
import time

import support

for line in sys.stdin:
    support.reset()
    try:
        importlib.import_module(line.strip())
    except Exception as error:
        print(f"\0error {type(error).__name__}: {error}".replace("\n", " "))
    print("\0end", support.uncompiled_calls[0], time.process_time(), flush=True)
