// cuSOLVER's calls, by the LAPACK routines that they are modelled on.
#include <dlfcn.h>

#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kNotInitialized = 1, kBadValue = 3;

void* lapack_library() {
  static void* const openblas = dlopen("libopenblas.so.0", RTLD_LAZY);
  static void* const library = openblas ? openblas : dlopen("liblapack.so.3", RTLD_LAZY);
  return library;
}

// Its arguments are host views, which are null for what is not in device memory.
template <class... Arguments>
Result lapack(const char* name, Arguments*... arguments) {
  if (((arguments == nullptr) || ...) || drain() != kSuccess) return kBadValue;
  log("cusolver", 0);
  constexpr std::size_t kOne = 1;  // The length of each string.
  reinterpret_cast<void (*)(Arguments*..., std::size_t, std::size_t)>(dlsym(lapack_library(), name))(arguments..., kOne,
                                                                                                     kOne);
  return kSuccess;
}

Result want(int m, int n, int* size) {
  *size = 2 * n * n + 8 * (m + n) + 1;
  return kSuccess;
}

const char* triangle_named(int triangle) { return triangle == kLowerTriangle ? "L" : "U"; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_SOLVER_CALLS(MSC_DECLARE)

Result cusolverDnCreate(Handle* library) {
  *library = static_cast<Handle>(lapack_library());
  return *library && !is_broken(__func__) ? kSuccess : kNotInitialized;
}

Result cusolverDnDgetrf_bufferSize(Handle, int m, int n, double*, int, int* size) { return want(m, n, size); }
Result cusolverDnDpotrf_bufferSize(Handle, int, int n, double*, int, int* size) { return want(n, n, size); }
Result cusolverDnDgeqrf_bufferSize(Handle, int m, int n, double*, int, int* size) { return want(m, n, size); }
Result cusolverDnDgesvd_bufferSize(Handle, int m, int n, int* size) { return want(m, n, size); }

Result cusolverDnDorgqr_bufferSize(Handle, int m, int n, int, const double*, int, const double*, int* size) {
  return want(m, n, size);
}

Result cusolverDnDsyevd_bufferSize(Handle, int, int, int n, const double*, int, const double*, int* size) {
  return want(n, n, size);
}

Result cusolverDnDgetrf(Handle, int m, int n, double* a, int pitch, double* work, int* pivots, int* status) {
  if (!host_view(work, 1)) return kBadValue;
  return lapack("dgetrf_", &m, &n, host_view(a, pitch * n), &pitch, host_view(pivots, n), host_view(status, 1));
}

Result cusolverDnDgetrs(Handle, int operation, int n, int sides, const double* a, int pitch, const int* pivots,
                        double* b, int b_pitch, int* status) {
  return lapack("dgetrs_", operation == kAsIs ? "N" : "T", &n, &sides, host_view(a, pitch * n), &pitch,
                host_view(pivots, n), host_view(b, b_pitch * sides), &b_pitch, host_view(status, 1));
}

Result cusolverDnDpotrf(Handle, int triangle, int n, double* a, int pitch, double* work, int size, int* status) {
  if (!host_view(work, size)) return kBadValue;
  return lapack("dpotrf_", triangle_named(triangle), &n, host_view(a, pitch * n), &pitch, host_view(status, 1));
}

Result cusolverDnDgeqrf(Handle, int m, int n, double* a, int pitch, double* scales, double* work, int size,
                        int* status) {
  return lapack("dgeqrf_", &m, &n, host_view(a, pitch * n), &pitch, host_view(scales, n), host_view(work, size), &size,
                host_view(status, 1));
}

Result cusolverDnDorgqr(Handle, int m, int n, int k, double* a, int pitch, const double* scales, double* work, int size,
                        int* status) {
  return lapack("dorgqr_", &m, &n, &k, host_view(a, pitch * n), &pitch, host_view(scales, k), host_view(work, size),
                &size, host_view(status, 1));
}

Result cusolverDnDsyevd(Handle, int job, int triangle, int n, double* a, int pitch, double* values, double* work,
                        int size, int* status) {
  const int integer_size = 3 + 5 * n;
  std::vector<int> integers(integer_size);
  return lapack("dsyevd_", job == kWithVectors ? "V" : "N", triangle_named(triangle), &n, host_view(a, pitch * n),
                &pitch, host_view(values, n), host_view(work, size), &size, integers.data(), &integer_size,
                host_view(status, 1));
}

// Unlike LAPACK, it takes no wide matrix.
Result cusolverDnDgesvd(Handle, signed char u_job, signed char v_job, int m, int n, double* a, int pitch,
                        double* values, double* u, int u_pitch, double* v, int v_pitch, double* work, int size,
                        double* unconverged, int* status) {
  if (m < n || !host_view(unconverged, n - 1)) return kBadValue;
  return lapack("dgesvd_", &u_job, &v_job, &m, &n, host_view(a, pitch * n), &pitch, host_view(values, n),
                host_view(u, u_pitch * n), &u_pitch, host_view(v, v_pitch * n), &v_pitch, host_view(work, size), &size,
                host_view(status, 1));
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
