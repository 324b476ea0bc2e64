// The part of cuBLASLt, cuDNN, cuSOLVER and NCCL that msc calls, on the terms of api.h.
#pragma once

#include <cstdint>

#include "backend/cuda/api.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
namespace msc::cuda::api {

struct Opaque;
using Handle = Opaque*;  // A library's context, or any of its descriptors.

// cuBLASLt. cuSOLVER shares its operations and triangles.
inline constexpr int kReal32 = 0, kReal64 = 1, kCompute32 = 68, kCompute64 = 70, kComputeTf32 = 77;
inline constexpr int kAsIs = 0, kTransposed = 1, kLowerTriangle = 0, kBiasEpilogue = 4;
inline constexpr int kTransposeA = 3, kTransposeB = 4, kEpilogue = 7, kBiasPointer = 8;  // Of a product.
inline constexpr int kBatchCount = 5, kBatchStride = 6;                                  // Of a layout.
inline constexpr int kMaxWorkspace = 1, kAlignmentOfA = 5;  // Of a preference. Those of B, C and D follow.

struct BlasAlgorithm {
  std::uint64_t data[8];
};
struct BlasChoice {
  BlasAlgorithm algorithm;
  std::size_t workspace_bytes;
  Result status;
  float waves;
  int reserved[4];
};

// cuDNN. Sets of algorithms have a bit for each.
inline constexpr int kDnnFloat = 0, kDnnDouble = 1, kChannelsFirst = 0, kCrossCorrelation = 1;
inline constexpr int kDefaultMath = 0, kFmaMath = 3;
// Those that round as sums of products do, or nearly: not the FFT, nor Winograd's large tiles.
inline constexpr unsigned kPlainForward = 0b1000111, kPlainBackwardData = 0b10011, kPlainBackwardFilter = 0b1011;

struct DnnChoice {
  int algorithm;
  Result status;
  float time;
  std::size_t workspace_bytes;
  int determinism;
  int math;
  int reserved[3];
};

inline constexpr int kWithVectors = 1;  // cuSOLVER.

// NCCL.
inline constexpr int kNcclSum = 0, kNcclProd = 1, kNcclMax = 2, kNcclMin = 3;
inline constexpr int kNcclU8 = 1, kNcclI32 = 2, kNcclI64 = 4, kNcclU64 = 5, kNcclF32 = 7, kNcclF64 = 8;

struct UniqueId {
  char bytes[128];
};

// clang-format off
#define MSC_BLAS_CALLS(X)                                                                                            \
  X(cublasLtCreate, (Handle* library))                                                                               \
  X(cublasLtMatmulDescCreate, (Handle* product, int compute, int scale_type))                                        \
  X(cublasLtMatmulDescDestroy, (Handle product))                                                                     \
  X(cublasLtMatmulDescSetAttribute, (Handle product, int attribute, const void* value, std::size_t bytes))           \
  X(cublasLtMatrixLayoutCreate, (Handle* layout, int type, std::uint64_t rows, std::uint64_t columns,                \
                                 std::int64_t pitch))                                                                \
  X(cublasLtMatrixLayoutDestroy, (Handle layout))                                                                    \
  X(cublasLtMatrixLayoutSetAttribute, (Handle layout, int attribute, const void* value, std::size_t bytes))          \
  X(cublasLtMatmulPreferenceCreate, (Handle* preference))                                                            \
  X(cublasLtMatmulPreferenceDestroy, (Handle preference))                                                            \
  X(cublasLtMatmulPreferenceSetAttribute, (Handle preference, int attribute, const void* value,                      \
                                           std::size_t bytes))                                                       \
  X(cublasLtMatmulAlgoGetHeuristic, (Handle library, Handle product, Handle a, Handle b, Handle c, Handle d,         \
                                     Handle preference, int wanted, BlasChoice* choices, int* count))                \
  X(cublasLtMatmul, (Handle library, Handle product, const void* alpha, const void* a, Handle a_layout,              \
                     const void* b, Handle b_layout, const void* beta, const void* c, Handle c_layout, void* d,      \
                     Handle d_layout, const BlasAlgorithm* algorithm, void* workspace, std::size_t bytes,            \
                     Stream stream))

// The three passes have the same form: two operands, the convolution, and the result.
#define MSC_DNN_PASS(X, pass)                                                                                        \
  X(cudnnGetConvolution##pass##Algorithm_v7, (Handle library, Handle first, Handle second, Handle convolution,       \
                                              Handle result, int wanted, int* count, DnnChoice* choices))            \
  X(cudnnGetConvolution##pass##WorkspaceSize, (Handle library, Handle first, Handle second, Handle convolution,      \
                                               Handle result, int algorithm, std::size_t* bytes))                    \
  X(cudnnConvolution##pass, (Handle library, const void* alpha, Handle first, const void* first_data,                \
                             Handle second, const void* second_data, Handle convolution, int algorithm,              \
                             void* workspace, std::size_t bytes, const void* beta, Handle result,                    \
                             void* result_data))

#define MSC_DNN_CALLS(X)                                                                                             \
  X(cudnnCreate, (Handle* library))                                                                                  \
  X(cudnnSetStream, (Handle library, Stream stream))                                                                 \
  X(cudnnCreateTensorDescriptor, (Handle* tensor))                                                                   \
  X(cudnnDestroyTensorDescriptor, (Handle tensor))                                                                   \
  X(cudnnSetTensorNdDescriptor, (Handle tensor, int type, int rank, const int* extents, const int* strides))         \
  X(cudnnCreateFilterDescriptor, (Handle* filter))                                                                   \
  X(cudnnDestroyFilterDescriptor, (Handle filter))                                                                   \
  X(cudnnSetFilterNdDescriptor, (Handle filter, int type, int format, int rank, const int* extents))                 \
  X(cudnnCreateConvolutionDescriptor, (Handle* convolution))                                                         \
  X(cudnnDestroyConvolutionDescriptor, (Handle convolution))                                                         \
  X(cudnnSetConvolutionNdDescriptor, (Handle convolution, int axes, const int* padding, const int* strides,          \
                                      const int* dilations, int mode, int type))                                     \
  X(cudnnSetConvolutionGroupCount, (Handle convolution, int groups))                                                 \
  X(cudnnSetConvolutionMathType, (Handle convolution, int math))                                                     \
  MSC_DNN_PASS(X, Forward) MSC_DNN_PASS(X, BackwardData) MSC_DNN_PASS(X, BackwardFilter)

#define MSC_SOLVER_CALLS(X)                                                                                          \
  X(cusolverDnCreate, (Handle* library))                                                                             \
  X(cusolverDnDgetrf_bufferSize, (Handle library, int m, int n, double* a, int pitch, int* size))                    \
  X(cusolverDnDgetrf, (Handle library, int m, int n, double* a, int pitch, double* work, int* pivots,                \
                       int* status))                                                                                 \
  X(cusolverDnDgetrs, (Handle library, int operation, int n, int sides, const double* a, int pitch,                  \
                       const int* pivots, double* b, int b_pitch, int* status))                                      \
  X(cusolverDnDpotrf_bufferSize, (Handle library, int triangle, int n, double* a, int pitch, int* size))             \
  X(cusolverDnDpotrf, (Handle library, int triangle, int n, double* a, int pitch, double* work, int size,            \
                       int* status))                                                                                 \
  X(cusolverDnDgeqrf_bufferSize, (Handle library, int m, int n, double* a, int pitch, int* size))                    \
  X(cusolverDnDgeqrf, (Handle library, int m, int n, double* a, int pitch, double* scales, double* work,             \
                       int size, int* status))                                                                       \
  X(cusolverDnDorgqr_bufferSize, (Handle library, int m, int n, int k, const double* a, int pitch,                   \
                                  const double* scales, int* size))                                                  \
  X(cusolverDnDorgqr, (Handle library, int m, int n, int k, double* a, int pitch, const double* scales,              \
                       double* work, int size, int* status))                                                         \
  X(cusolverDnDsyevd_bufferSize, (Handle library, int job, int triangle, int n, const double* a, int pitch,          \
                                  const double* values, int* size))                                                  \
  X(cusolverDnDsyevd, (Handle library, int job, int triangle, int n, double* a, int pitch, double* values,           \
                       double* work, int size, int* status))                                                         \
  X(cusolverDnDgesvd_bufferSize, (Handle library, int m, int n, int* size))                                          \
  X(cusolverDnDgesvd, (Handle library, signed char u_job, signed char v_job, int m, int n, double* a,                \
                       int pitch, double* values, double* u, int u_pitch, double* v, int v_pitch,                    \
                       double* work, int size, double* unconverged, int* status))

#define MSC_NCCL_CALLS(X)                                                                                            \
  X(ncclGetUniqueId, (UniqueId* id))                                                                                 \
  X(ncclCommInitRank, (Handle* group, int size, UniqueId id, int rank))                                              \
  X(ncclAllReduce, (const void* in, void* out, std::size_t count, int type, int fold, Handle group,                  \
                    Stream stream))                                                                                  \
  X(ncclReduceScatter, (const void* in, void* out, std::size_t count, int type, int fold, Handle group,              \
                        Stream stream))                                                                              \
  X(ncclAllGather, (const void* in, void* out, std::size_t count, int type, Handle group, Stream stream))            \
  X(ncclBroadcast, (const void* in, void* out, std::size_t count, int type, int root, Handle group,                  \
                    Stream stream))
// clang-format on

using Explain = const char* (*)(Result);

struct Blas {
  MSC_BLAS_CALLS(MSC_POINTER)
  Explain explain;
};
struct Dnn {
  MSC_DNN_CALLS(MSC_POINTER)
  Explain explain;
};
struct Solver {
  MSC_SOLVER_CALLS(MSC_POINTER)
  static const char* explain(Result /*status*/) { return "an error"; }
};
struct Nccl {
  MSC_NCCL_CALLS(MSC_POINTER)
  Explain explain;
};

}  // namespace msc::cuda::api
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
