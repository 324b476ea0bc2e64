"""Gives the exported objective and its gradient to SciPy. Run it with Python: python minimize.py ./librosenbrock.so"""

import ctypes
import sys

import numpy as np
from scipy.optimize import minimize

library = ctypes.CDLL(sys.argv[1])
library.rosenbrock_error.restype = ctypes.c_char_p
python = ctypes.pythonapi
python.PyCapsule_GetPointer.restype = ctypes.c_void_p
python.PyCapsule_New.restype = ctypes.py_object
CAPSULE_NAME = b"dltensor"


class Result:
    """Hands a DLManagedTensor to NumPy, which will delete it."""

    def __init__(self, address):
        self.address = ctypes.c_void_p(address)

    def __dlpack__(self, **options):
        return python.PyCapsule_New(self.address, CAPSULE_NAME, None)


def objective(x):
    capsule = x.__dlpack__()
    argument = ctypes.c_void_p(python.PyCapsule_GetPointer(ctypes.py_object(capsule), CAPSULE_NAME))
    results = (ctypes.c_void_p * 2)()
    if library.rosenbrock_grad1(argument, results) != 0:
        raise RuntimeError(library.rosenbrock_error().decode())
    return [np.from_dlpack(Result(address)).copy() for address in results]


for size in (2, 10):
    print(minimize(objective, np.zeros(size), jac=True).x.round(3))
