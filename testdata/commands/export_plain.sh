#!/usr/bin/env bash
# A plain function exports with C's own numbers and arrays, writes its arguments in place, and gives its matrices.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

# output_of NAME: compiles the C program on stdin against libNAME.so, and runs it.
output_of() {
  cc -Wall -Wextra -Werror -Wno-missing-field-initializers -include stdio.h -include "$1.h" -x c - -L. "-l$1" -Wl,-rpath,. -o "$1"
  "./$1"
}

cat > spring.py << 'END'
def energy(x, stiffness, power, offset=1.0):
    if stiffness < 0:
        raise ValueError(f"a stiffness of {stiffness}")
    total = offset
    for i in range(len(x) - 1):
        total += stiffness * (x[i + 1] - x[i]) ** power
    return total
END
"$MSC" build spring.py --arg '[0, 1, 2]' --arg 1.0 --arg 2 --grad 1 --jacobian --hessian -o libspring.so
expect "the header" "$(grep -A6 hessian_direct spring.h)" "int spring_hessian_direct(
    const double*,  /* in: float64[3] x */
    double,         /* in: float64 stiffness */
    int64_t,        /* in: int64 power */
    double*,        /* out: float64 value */
    double*,        /* out: float64[3] jacobian */
    double*);       /* out: float64[3,3] hessian */"
expect "numbers, matrices and errors" "$(output_of spring << 'END'
int main(void) {
  double x[] = {0, 1, 3}, value = 0, slope[3], curve[9];
  printf("%d", spring_hessian_direct(x, 0.5, 3, &value, slope, curve));
  printf(" %g, %g %g %g,", value, slope[0], slope[1], slope[2]);
  for (int i = 0; i < 9; ++i) printf(" %g", curve[i] + 0.0);
  spring_grad1_direct(x, 2, 2, NULL, slope);
  printf("\n%g %g %g\n", slope[0], slope[1], slope[2]);
  printf("%d ", spring_value_direct(x, -1.5, 2, &value));
  printf("%g %s\n", value, spring_error());
  printf("%d ", spring_value_direct(NULL, 1, 2, &value));
  puts(spring_error());
}
END
)" "0 5.5, -1.5 -4.5 6, 3 -3 0 -3 9 -6 0 -6 6
-4 -4 8
1 5.5 spring.py:3:9: ValueError: a stiffness of -1.5
2 TypeError: argument 0 has no data"

cat > heat.py << 'END'
import numpy as np
steps = np.zeros(1)
def advance(rate, u, source):
    u[1:-1] += rate * (u[2:] - 2 * u[1:-1] + u[:-2]) + source
    if u[1] > 100:
        raise OverflowError("too hot")
    steps[0] += 1
    return u[1] * steps[0]
END
"$MSC" build heat.py --arg 0.1 --arg '[0.0, 0.0, 0.0]' --arg '[0.0]' --grad 1 -o libheat.so
expect "writes in place, and state" "$(output_of heat << 'END'
int main(void) {
  double u[] = {0, 8, 0}, none = 0, much = 500, value, slope, rate = 0.25;
  heat_value_direct(rate, u, &none, &value);
  printf("%g %g\n", u[1], value);
  heat_grad1_direct(rate, u, &none, &value, &slope);
  printf("%g %g %g\n", u[1], value, slope);
  printf("%d ", heat_value_direct(rate, u, &much, &value));
  printf("%g\n%d ", u[1], heat_value_direct(rate, u, &u[2], &value));
  puts(heat_error());

  double columns[] = {0, 1, 4, -1, 0, -1};  /* The first is u, and the second begins with the source. */
  const DLDataType real = {kDLFloat, 64, 1};
  const DLTensor arguments[] = {{&rate, {kDLCPU, 0}, 0, real},
                                {columns, {kDLCPU, 0}, 1, real, (int64_t[]){3}, (int64_t[]){2}},
                                {columns + 1, {kDLCPU, 0}, 1, real, (int64_t[]){1}}};
  DLManagedTensor* result;
  if (heat_value(arguments, &result) != 0) return puts(heat_error());
  for (int i = 0; i < 6; ++i) printf("%g ", columns[i]);
  printf("%g\n", *(double*)result->dl_tensor.data);
}
END
)" "4 4
2 4 -16
1 2
2 ValueError: argument 1 is written in place, so it cannot share memory with argument 2
0 1 3 -1 0 -1 9"

cat > table.py << 'END'
from dataclasses import dataclass
@dataclass
class Law:
    scale: float
    name: str
    axes: int
def lookup(law):
    return law.scale**2 * len(law.name) * len((0,) * law.axes + (0,)) * len({law.axes: 0, 2: 0})
lookup(Law(1.0, "abc", 1))
END
"$MSC" build table.py --grad 1 -o libtable.so
expect "a dataclass, with a number that must be known" "$(output_of table << 'END'
int main(void) {
  double value, slope;
  table_grad1_direct(3, 1, &value, &slope);
  printf("%g %g\n%d ", value, slope, table_value_direct(3, 2, &value));
  puts(table_error());
}
END
)" "108 72
1 ValueError: lookup was compiled for law.axes = 1 alone"

cat > field.py << 'END'
import mindspore
def field(x):
    return x * x[0]
END
"$MSC" build field.py --arg '[1.0, 1.0]' --jacobian --hessian -o libfield.so
expect "a MindSpore program's matrices" "$(output_of field << 'END'
int main(void) {
  float x[] = {3, 5}, first[4], second[8];
  field_jacobian_direct(x, NULL, first);
  field_hessian_direct(x, NULL, NULL, second);
  for (int i = 0; i < 12; ++i) printf(i ? " %g" : "%g", i < 4 ? first[i] : second[i - 4]);
}
END
)" "6 0 5 3 2 0 0 0 0 1 1 0"

cat > noise.py << 'END'
import numpy as np
rng = np.random.default_rng(3)
def noisy(scale, seed):
    return rng.uniform(0, scale) + 10 * np.random.default_rng(seed).integers(10, size=8)[0]
END
"$MSC" build noise.py --arg 1.0 --arg 0 --grad 1 -o libnoise.so
expect "draws continue NumPy's stream" "$(output_of noise << 'END'
int main(void) {
  double value, slope;
  noise_value_direct(2, 0, &value);
  printf("%.6f ", value);
  noise_grad1_direct(2, 1, &value, &slope);
  printf("%.6f %.6f", value, slope);
}
END
)" "80.171298 40.473621 0.236811"
