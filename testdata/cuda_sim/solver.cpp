// cuSOLVER's calls, by the LAPACK routines that they are modelled on.
#include <cusolverDn.h>

#include <vector>

#include "support/shared_library.h"
#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

namespace {

SharedLibrary& lapack_library() {
  static SharedLibrary library({"libopenblas.so.0", "liblapack.so.3"});
  return library;
}

// Its arguments are host views, which are null for what is not in device memory.
template <class... Arguments>
cusolverStatus_t lapack(const char* name, Arguments*... arguments) {
  if (((arguments == nullptr) || ...) || drain() != CUDA_SUCCESS) return CUSOLVER_STATUS_INVALID_VALUE;
  log("cusolver", 0);
  constexpr std::size_t kOne = 1;  // The length of each string.
  lapack_library().find<void(Arguments * ..., std::size_t, std::size_t)>(name)(arguments..., kOne, kOne);
  return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t want(int m, int n, int* size) {
  *size = 2 * n * n + 8 * (m + n) + 1;
  return CUSOLVER_STATUS_SUCCESS;
}

const char* triangle_named(cublasFillMode_t triangle) { return triangle == CUBLAS_FILL_MODE_LOWER ? "L" : "U"; }

}  // namespace

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* library) {
  *library = reinterpret_cast<cusolverDnHandle_t>(&lapack_library());
  return lapack_library() && !is_broken(__func__) ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;
}

cusolverStatus_t cusolverDnDgetrf_bufferSize(cusolverDnHandle_t, int m, int n, double*, int, int* size) {
  return want(m, n, size);
}
cusolverStatus_t cusolverDnDpotrf_bufferSize(cusolverDnHandle_t, cublasFillMode_t, int n, double*, int, int* size) {
  return want(n, n, size);
}
cusolverStatus_t cusolverDnDgeqrf_bufferSize(cusolverDnHandle_t, int m, int n, double*, int, int* size) {
  return want(m, n, size);
}
cusolverStatus_t cusolverDnDgesvd_bufferSize(cusolverDnHandle_t, int m, int n, int* size) { return want(m, n, size); }

cusolverStatus_t cusolverDnDorgqr_bufferSize(cusolverDnHandle_t, int m, int n, int, const double*, int, const double*,
                                             int* size) {
  return want(m, n, size);
}

cusolverStatus_t cusolverDnDsyevd_bufferSize(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t, int n,
                                             const double*, int, const double*, int* size) {
  return want(n, n, size);
}

cusolverStatus_t cusolverDnDgetrf(cusolverDnHandle_t, int m, int n, double* a, int pitch, double* work, int* pivots,
                                  int* status) {
  if (!host_view(work, 1)) return CUSOLVER_STATUS_INVALID_VALUE;
  return lapack("dgetrf_", &m, &n, host_view(a, pitch * n), &pitch, host_view(pivots, n), host_view(status, 1));
}

cusolverStatus_t cusolverDnDgetrs(cusolverDnHandle_t, cublasOperation_t operation, int n, int sides, const double* a,
                                  int pitch, const int* pivots, double* b, int b_pitch, int* status) {
  return lapack("dgetrs_", operation == CUBLAS_OP_N ? "N" : "T", &n, &sides, host_view(a, pitch * n), &pitch,
                host_view(pivots, n), host_view(b, b_pitch * sides), &b_pitch, host_view(status, 1));
}

cusolverStatus_t cusolverDnDpotrf(cusolverDnHandle_t, cublasFillMode_t triangle, int n, double* a, int pitch,
                                  double* work, int size, int* status) {
  if (!host_view(work, size)) return CUSOLVER_STATUS_INVALID_VALUE;
  return lapack("dpotrf_", triangle_named(triangle), &n, host_view(a, pitch * n), &pitch, host_view(status, 1));
}

cusolverStatus_t cusolverDnDgeqrf(cusolverDnHandle_t, int m, int n, double* a, int pitch, double* scales, double* work,
                                  int size, int* status) {
  return lapack("dgeqrf_", &m, &n, host_view(a, pitch * n), &pitch, host_view(scales, n), host_view(work, size), &size,
                host_view(status, 1));
}

cusolverStatus_t cusolverDnDorgqr(cusolverDnHandle_t, int m, int n, int k, double* a, int pitch, const double* scales,
                                  double* work, int size, int* status) {
  return lapack("dorgqr_", &m, &n, &k, host_view(a, pitch * n), &pitch, host_view(scales, k), host_view(work, size),
                &size, host_view(status, 1));
}

cusolverStatus_t cusolverDnDsyevd(cusolverDnHandle_t, cusolverEigMode_t job, cublasFillMode_t triangle, int n,
                                  double* a, int pitch, double* values, double* work, int size, int* status) {
  const int integer_size = 3 + 5 * n;
  std::vector<int> integers(integer_size);
  return lapack("dsyevd_", job == CUSOLVER_EIG_MODE_VECTOR ? "V" : "N", triangle_named(triangle), &n,
                host_view(a, pitch * n), &pitch, host_view(values, n), host_view(work, size), &size, integers.data(),
                &integer_size, host_view(status, 1));
}

// Unlike LAPACK, it takes no wide matrix.
cusolverStatus_t cusolverDnDgesvd(cusolverDnHandle_t, signed char u_job, signed char v_job, int m, int n, double* a,
                                  int pitch, double* values, double* u, int u_pitch, double* v, int v_pitch,
                                  double* work, int size, double* unconverged, int* status) {
  if (m < n || !host_view(unconverged, n - 1)) return CUSOLVER_STATUS_INVALID_VALUE;
  return lapack("dgesvd_", &u_job, &v_job, &m, &n, host_view(a, pitch * n), &pitch, host_view(values, n),
                host_view(u, u_pitch * n), &u_pitch, host_view(v, v_pitch * n), &v_pitch, host_view(work, size), &size,
                host_view(status, 1));
}
}
