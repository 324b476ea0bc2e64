// The stand-in for the device shares api.h and library_api.h, so only this can find a mistake in them.
#include <doctest/doctest.h>

#include <array>
#include <type_traits>

#include "backend/cuda/library_api.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#if __has_include(<cuda.h>) && __has_include(<nvrtc.h>)
#include <cuda.h>
#include <nvrtc.h>
#endif

#if CUDA_VERSION >= 12040
namespace msc::cuda::api {
namespace {

// What the calling convention sees of a type. The layouts of the structs are compared one by one.
template <class T, class To = std::remove_pointer_t<T>>
auto plain() {
  if constexpr (std::is_enum_v<T>) {
    return std::conditional_t<sizeof(T) == sizeof(int), int, T>{};
  } else if constexpr (std::is_class_v<T>) {
    return std::array<char, sizeof(T)>{};
  } else if constexpr (!std::is_pointer_v<T>) {
    return T{};
  } else if constexpr (std::is_class_v<To>) {
    return Handle{};
  } else if constexpr (std::is_void_v<To>) {
    return T{};
  } else {
    using Plain = decltype(plain<std::remove_const_t<To>>());
    return std::conditional_t<std::is_const_v<To>, const Plain*, Plain*>{};
  }
}

template <class R, class... Parameters>
auto plain_call(R (*)(Parameters...)) -> decltype(plain<R>()) (*)(decltype(plain<Parameters>())...);

template <class Theirs, class Ours>
constexpr bool kAgree = std::is_same_v<decltype(plain_call(Theirs{})), decltype(plain_call(Ours{}))>;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define MSC_COMPARE(name, parameters) CHECK_MESSAGE((kAgree<decltype(&::name), Result(*) parameters>), #name);

void check_equal(std::initializer_list<std::pair<long, long>> pairs) {
  for (const auto& pair : pairs) {
    CAPTURE(&pair - pairs.begin());
    CHECK(pair.first == pair.second);
  }
}

TEST_CASE("the driver and NVRTC are as the toolkit declares them") {
  constexpr long kUnion = offsetof(CUgraphNodeParams, conditional);
  check_equal({
      {kSuccess, CUDA_SUCCESS},
      {kSuccess, NVRTC_SUCCESS},
      {kInvalidValue, CUDA_ERROR_INVALID_VALUE},
      {kOutOfMemory, CUDA_ERROR_OUT_OF_MEMORY},
      {kNoDevice, CUDA_ERROR_NO_DEVICE},
      {kNotReady, CUDA_ERROR_NOT_READY},
      {kIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS},
      {kCooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE},
      {kMultiprocessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT},
      {kCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR},
      {kCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR},
      {kCooperativeLaunch, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH},
      {kMapToDevice, CU_MEMHOSTALLOC_DEVICEMAP},
      {kNonBlocking, CU_STREAM_NON_BLOCKING},
      {kAssignDefault, CU_GRAPH_COND_ASSIGN_DEFAULT},
      {kRelaxedCapture, CU_STREAM_CAPTURE_MODE_RELAXED},
      {kConditionalNode, CU_GRAPH_NODE_TYPE_CONDITIONAL},
      {kIf, CU_GRAPH_COND_TYPE_IF},
      {kWhile, CU_GRAPH_COND_TYPE_WHILE},
      {sizeof(ConditionalNode), sizeof(CUgraphNodeParams)},
      {offsetof(ConditionalNode, node_type), offsetof(CUgraphNodeParams, type)},
      {offsetof(ConditionalNode, condition), kUnion + offsetof(CUDA_CONDITIONAL_NODE_PARAMS, handle)},
      {offsetof(ConditionalNode, type), kUnion + offsetof(CUDA_CONDITIONAL_NODE_PARAMS, type)},
      {offsetof(ConditionalNode, body_count), kUnion + offsetof(CUDA_CONDITIONAL_NODE_PARAMS, size)},
      {offsetof(ConditionalNode, bodies), kUnion + offsetof(CUDA_CONDITIONAL_NODE_PARAMS, phGraph_out)},
      {offsetof(ConditionalNode, context), kUnion + offsetof(CUDA_CONDITIONAL_NODE_PARAMS, ctx)},
  });
  MSC_DRIVER_CALLS(MSC_COMPARE);
  MSC_CONDITIONAL_CALLS(MSC_COMPARE);
  MSC_NVRTC_CALLS(MSC_COMPARE);
}

}  // namespace
}  // namespace msc::cuda::api

#if __has_include(<cublasLt.h>) && __has_include(<cusolverDn.h>) && __has_include(<cudnn.h>) && __has_include(<nccl.h>)
#include <cublasLt.h>
#include <cudnn.h>
#include <cusolverDn.h>
#include <nccl.h>

namespace msc::cuda::api {
namespace {

TEST_CASE("cuBLASLt is as the toolkit declares it") {
  check_equal({
      {kReal32, CUDA_R_32F},
      {kReal64, CUDA_R_64F},
      {kCompute32, CUBLAS_COMPUTE_32F},
      {kCompute64, CUBLAS_COMPUTE_64F},
      {kComputeTf32, CUBLAS_COMPUTE_32F_FAST_TF32},
      {kAsIs, CUBLAS_OP_N},
      {kTransposed, CUBLAS_OP_T},
      {kBiasEpilogue, CUBLASLT_EPILOGUE_BIAS},
      {kTransposeA, CUBLASLT_MATMUL_DESC_TRANSA},
      {kTransposeB, CUBLASLT_MATMUL_DESC_TRANSB},
      {kEpilogue, CUBLASLT_MATMUL_DESC_EPILOGUE},
      {kBiasPointer, CUBLASLT_MATMUL_DESC_BIAS_POINTER},
      {kBatchCount, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT},
      {kBatchStride, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET},
      {kMaxWorkspace, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES},
      {kAlignmentOfA, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES},
      {kAlignmentOfA + 1, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES},
      {kAlignmentOfA + 2, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES},
      {kAlignmentOfA + 3, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES},
      {sizeof(BlasAlgorithm), sizeof(cublasLtMatmulAlgo_t)},
      {sizeof(BlasChoice), sizeof(cublasLtMatmulHeuristicResult_t)},
      {offsetof(BlasChoice, algorithm), offsetof(cublasLtMatmulHeuristicResult_t, algo)},
  });
  CHECK(kAgree<decltype(&cublasLtGetStatusString), Explain>);
  MSC_BLAS_CALLS(MSC_COMPARE);
}

TEST_CASE("cuDNN is as the toolkit declares it") {
  const auto set_of = [](auto... algorithms) { return ((1L << algorithms) | ...); };
  const auto check_choice = []<class Theirs>(Theirs) {
    check_equal({{sizeof(DnnChoice), sizeof(Theirs)},
                 {offsetof(DnnChoice, algorithm), offsetof(Theirs, algo)},
                 {offsetof(DnnChoice, status), offsetof(Theirs, status)}});
  };
  check_choice(cudnnConvolutionFwdAlgoPerf_t{});
  check_choice(cudnnConvolutionBwdDataAlgoPerf_t{});
  check_choice(cudnnConvolutionBwdFilterAlgoPerf_t{});
  check_equal({
      {kDnnFloat, CUDNN_DATA_FLOAT},
      {kDnnDouble, CUDNN_DATA_DOUBLE},
      {kChannelsFirst, CUDNN_TENSOR_NCHW},
      {kCrossCorrelation, CUDNN_CROSS_CORRELATION},
      {kDefaultMath, CUDNN_DEFAULT_MATH},
      {kFmaMath, CUDNN_FMA_MATH},
      {kPlainForward, set_of(CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
                             CUDNN_CONVOLUTION_FWD_ALGO_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD)},
      {kPlainBackwardData, set_of(CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1,
                                  CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD)},
      {kPlainBackwardFilter, set_of(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
                                    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3)},
  });
  CHECK(kAgree<decltype(&cudnnGetErrorString), Explain>);
  MSC_DNN_CALLS(MSC_COMPARE);
}

TEST_CASE("cuSOLVER and NCCL are as the toolkit declares them") {
  check_equal({
      {kLowerTriangle, CUBLAS_FILL_MODE_LOWER},
      {kWithVectors, CUSOLVER_EIG_MODE_VECTOR},
      {kNcclSum, ncclSum},
      {kNcclProd, ncclProd},
      {kNcclMax, ncclMax},
      {kNcclMin, ncclMin},
      {kNcclU8, ncclUint8},
      {kNcclI32, ncclInt32},
      {kNcclI64, ncclInt64},
      {kNcclU64, ncclUint64},
      {kNcclF32, ncclFloat32},
      {kNcclF64, ncclFloat64},
  });
  CHECK(kAgree<decltype(&ncclGetErrorString), Explain>);
  MSC_SOLVER_CALLS(MSC_COMPARE);
  MSC_NCCL_CALLS(MSC_COMPARE);
}

}  // namespace
}  // namespace msc::cuda::api
#else
TEST_CASE("the libraries are as the toolkit declares them (their headers are not installed)" * doctest::skip()) {}
#endif
#else
TEST_CASE("the driver and NVRTC are as the toolkit declares them (none is installed)" * doctest::skip()) {}
#endif
