// CUDA's built-ins, for device code that is compiled for the host. Like NVRTC, it offers no standard header.
#define __device__
#define __host__
#define __global__ __attribute__((visibility("default")))
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __launch_bounds__(...)
#define __shared__ static  // All that the library's .bss holds, which grid.cpp swaps between blocks.

#pragma GCC visibility push(default)
extern "C" {
struct Index {
  unsigned x;
};
unsigned sim_thread() __attribute__((const));
unsigned sim_block() __attribute__((const));
unsigned sim_blocks() __attribute__((const));
unsigned long long sim_shuffle_xor(unsigned mask, unsigned long long value, int distance);
void sim_atomic(void* address, unsigned long bytes);
void __syncthreads();
void __threadfence();
void sim_sleep(unsigned);

extern char __bss_start[] __attribute__((visibility("hidden"))), _end[] __attribute__((visibility("hidden")));
__attribute__((no_sanitize_thread)) void sim_shared_memory(char** begin, char** end) {
  *begin = __bss_start, *end = _end;
}
}
#pragma GCC visibility pop

#define threadIdx (Index{sim_thread()})
#define blockIdx (Index{sim_block()})
#define gridDim (Index{sim_blocks()})
#define __nanosleep sim_sleep  // The C library has that name too.
#define memcpy __builtin_memcpy

inline unsigned __shfl_xor_sync(unsigned mask, unsigned x, int distance) { return sim_shuffle_xor(mask, x, distance); }
inline unsigned long long __shfl_xor_sync(unsigned mask, unsigned long long x, int distance) {
  return sim_shuffle_xor(mask, x, distance);
}
inline long long __mul64hi(long long a, long long b) { return __int128(a) * b >> 64; }

// Threads switch only where they wait, so these need no lock.
#define SIM_ATOMIC(T, name, parameters, changed)                           \
  __attribute__((no_sanitize_thread, noinline)) inline T name parameters { \
    sim_atomic(p, sizeof(T));                                              \
    const T old = *p;                                                      \
    *p = changed;                                                          \
    return old;                                                            \
  }
#define SIM_ADD(T) SIM_ATOMIC(T, atomicAdd, (T * p, T x), old + x)
#define SIM_CAS(T) SIM_ATOMIC(T, atomicCAS, (T * p, T expected, T x), old == expected ? x : old)
SIM_ADD(float) SIM_ADD(double) SIM_ADD(unsigned long long) SIM_CAS(unsigned) SIM_CAS(unsigned long long)
SIM_ATOMIC(int, atomicExch, (int* p, int x), x)

#define SIM_OVERLOADS(name, parameters, arguments) \
  template <class T>                               \
  inline T name parameters {                       \
    if constexpr (sizeof(T) == 4)                  \
      return __builtin_##name##f arguments;        \
    else                                           \
      return __builtin_##name arguments;           \
  }
#define SIM_UNARY(name) SIM_OVERLOADS(name, (T a), (a))
#define SIM_BINARY(name) SIM_OVERLOADS(name, (T a, T b), (a, b))
SIM_UNARY(fabs) SIM_UNARY(floor) SIM_UNARY(ceil) SIM_UNARY(rint) SIM_UNARY(trunc) SIM_UNARY(sqrt) SIM_UNARY(exp)
SIM_UNARY(expm1) SIM_UNARY(log) SIM_UNARY(log1p) SIM_UNARY(sin) SIM_UNARY(cos) SIM_UNARY(tan) SIM_UNARY(asin)
SIM_UNARY(acos) SIM_UNARY(atan) SIM_UNARY(sinh) SIM_UNARY(cosh) SIM_UNARY(tanh) SIM_UNARY(asinh) SIM_UNARY(acosh)
SIM_UNARY(atanh) SIM_UNARY(erf) SIM_UNARY(erfc) SIM_UNARY(lgamma) SIM_UNARY(cbrt) SIM_UNARY(exp2)
SIM_UNARY(log2) SIM_UNARY(log10)
SIM_BINARY(atan2) SIM_BINARY(pow) SIM_BINARY(fmod) SIM_BINARY(copysign) SIM_BINARY(hypot) SIM_BINARY(nextafter)
SIM_OVERLOADS(fma, (T a, T b, T c), (a, b, c))
SIM_OVERLOADS(frexp, (T a, int* exponent), (a, exponent))
SIM_OVERLOADS(ldexp, (T a, int exponent), (a, exponent))
