# Reverse mode through a loop of unknown length saves what it needs on a tape, and pops it in a second loop.
def square_until(x):
    while x < 100:
        x = x * x
    return x
# ARGS: dump-ir --arg 1.5 --grad 1 --grad-mode reverse --stage grad --format text
# STDOUT: function square_until(%0: float64) -> (float64) {
# STDOUT:   %1: int64, %2: stack<float64>, %3: bool, %4: float64 = loop %0, 0, 0, undef<stack<float64>> (%5: float64, %6: int64, %7: int64, %8: stack<float64>) {
# STDOUT:     %9: bool = lt %5, float64{100.0}
# STDOUT:     %10: bool = lt %7, 268435456
# STDOUT:     %11: bool = and %9, %10
# STDOUT:     test %11, %6, %8, %9, %5
# STDOUT:     %12: float64 = mul %5, %5
# STDOUT:     %13: int64 = add %6, 1
# STDOUT:     %14: stack<float64> = push %8, %5
# STDOUT:     %15: int64 = add %7, 8
# STDOUT:     yield %12, %13, %15, %14
# STDOUT:   }
# STDOUT:   %16: int64, %17: stack<float64>, %18: stack<int64> = loop %3, 0, 0, %4, undef<stack<float64>>, undef<stack<int64>> (%19: bool, %20: int64, %21: int64, %22: float64, %23: stack<float64>, %24: stack<int64>) {
# STDOUT:     test %19, %20, %23, %24
# STDOUT:     %25: int64 = floor_div %21, 8
# STDOUT:     %26: int64 = add %25, 32
# STDOUT:     %27: int64 = max %26, 262144
# STDOUT:     %28: int64, %29: bool, %30: float64 = loop %22, 0, 0 (%31: float64, %32: int64, %33: int64) {
# STDOUT:       %34: bool = lt %31, float64{100.0}
# STDOUT:       %35: bool = lt %33, %27
# STDOUT:       %36: bool = and %34, %35
# STDOUT:       test %36, %32, %34, %31
# STDOUT:       %37: float64 = mul %31, %31
# STDOUT:       %38: int64 = add %32, 1
# STDOUT:       %39: int64 = add %33, 8
# STDOUT:       yield %37, %38, %39
# STDOUT:     }
# STDOUT:     %40: stack<float64> = push %23, %22
# STDOUT:     %41: stack<int64> = push %24, %28
# STDOUT:     %42: int64 = add %20, 1
# STDOUT:     %43: int64 = add %21, 8
# STDOUT:     yield %29, %42, %43, %30, %40, %41
# STDOUT:   }
# STDOUT:   %44: float64 = loop %16, float64{1.0}, %2, %17, %18 (%45: int64, %46: float64, %47: stack<float64>, %48: stack<float64>, %49: stack<int64>) {
# STDOUT:     %50: bool = lt 0, %45
# STDOUT:     %51: int64, %52: stack<float64>, %53: stack<float64>, %54: stack<float64>, %55: stack<int64> = if %50 {
# STDOUT:       yield %1, %47, undef<stack<float64>>, %48, %49
# STDOUT:     } {
# STDOUT:       %56: stack<float64>, %57: float64 = pop %48
# STDOUT:       %58: stack<int64>, %59: int64 = pop %49
# STDOUT:       %60: stack<float64> = loop %57, 0, undef<stack<float64>> (%61: float64, %62: int64, %63: stack<float64>) {
# STDOUT:         %64: bool = lt %62, %59
# STDOUT:         test %64, %63
# STDOUT:         %65: float64 = mul %61, %61
# STDOUT:         %66: int64 = add %62, 1
# STDOUT:         %67: stack<float64> = push %63, %61
# STDOUT:         yield %65, %66, %67
# STDOUT:       }
# STDOUT:       yield %59, %60, %47, %56, %58
# STDOUT:     }
# STDOUT:     %68: float64 = loop %51, %46, %52 (%69: int64, %70: float64, %71: stack<float64>) {
# STDOUT:       %72: bool = lt 0, %69
# STDOUT:       test %72, %70
# STDOUT:       %73: stack<float64>, %74: float64 = pop %71
# STDOUT:       %75: float64 = add %70, %70
# STDOUT:       %76: float64 = mul %74, %75
# STDOUT:       %77: int64 = sub %69, 1
# STDOUT:       yield %77, %76, %73
# STDOUT:     }
# STDOUT:     test %50, %68
# STDOUT:     %78: int64 = sub %45, 1
# STDOUT:     yield %78, %68, %53, %54, %55
# STDOUT:   }
# STDOUT:   yield %44
# STDOUT: }
