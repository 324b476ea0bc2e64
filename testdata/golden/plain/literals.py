# Arguments are read as NumPy reads them, and MindSpore is not imported.
import sys


def kinds(*values, method="euler"):
    names = [f"{type(x).__name__}:{x.dtype}" if hasattr(x, "dtype") else type(x).__name__ for x in values]
    return " ".join([*names, method, str("mindspore" in sys.modules)])
# ARGS: run --arg 1.5 --arg 3 --arg True --arg 2j --arg None --arg "'a, b'" --arg "{'a': 1}" --arg 99999999999999999999
# STDOUT: value: float int bool complex NoneType str dict int euler False
# ARGS: run --arg "[1.0, 2]" --arg "[[1, 2]]" --arg float32:0.5 --arg "uint8:[1]" --arg method=rk4
# STDOUT: value: ndarray:float64 ndarray:int64 float32:float32 ndarray:uint8 rk4 False
