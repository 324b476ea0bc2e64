/* Calls the exported objective from C:  cc call.c -L. -lrosenbrock -Wl,-rpath,. */
#include <stdio.h>

#include "rosenbrock.h"

int main(void) {
  double x[] = {0.5, 1.0, 2.0};
  int64_t shape[] = {3};
  DLTensor argument = {.data = x, .device = {kDLCPU, 0}, .ndim = 1, .dtype = {kDLFloat, 64, 1}, .shape = shape};
  DLManagedTensor* results[2];
  if (rosenbrock_grad1(&argument, results) != 0) {
    fprintf(stderr, "%s\n", rosenbrock_error());
    return 1;
  }
  const double* value = results[0]->dl_tensor.data;
  const double* slope = results[1]->dl_tensor.data;
  printf("value %g, gradient %g %g %g\n", *value, slope[0], slope[1], slope[2]);
  for (int i = 0; i < 2; ++i) results[i]->deleter(results[i]);
  return 0;
}
