"""The codes by which `_msc` knows the dtypes. Bool and the integers precede the floats, and those the complex ones."""

BOOL = 0
INT8 = 1
INT16 = 2
INT32 = 3
INT64 = 4
UINT8 = 5
UINT32 = 7
UINT64 = 8
FLOAT16 = 9
BFLOAT16 = 10
FLOAT32 = 11
FLOAT64 = 12
COMPLEX64 = 13
COMPLEX128 = 14


def part_code(code: int) -> int:
    """That of the real and imaginary parts of a complex dtype. Any other is its own."""
    return FLOAT32 if code == COMPLEX64 else FLOAT64 if code == COMPLEX128 else code
