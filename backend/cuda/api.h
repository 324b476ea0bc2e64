// The part of the CUDA driver and of NVRTC that msc calls, declared here so that building needs no toolkit.
// api_test.cpp compares it with the toolkit's headers. The names are the exported ones, whose meaning never changes.
#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
struct CUctx_st;
struct CUmod_st;
struct CUfunc_st;
struct CUstream_st;
struct _nvrtcProgram;

namespace msc::cuda::api {

using Address = unsigned long long;
using Result = int;
using Context = CUctx_st*;
using Module = CUmod_st*;
using Function = CUfunc_st*;
using Stream = CUstream_st*;
using Source = _nvrtcProgram*;

inline constexpr Result kSuccess = 0, kInvalidValue = 1, kOutOfMemory = 2, kNoDevice = 100, kNotReady = 600,
                        kIllegalAddress = 700, kCooperativeLaunchTooLarge = 720;
inline constexpr int kMultiprocessorCount = 16, kCapabilityMajor = 75, kCapabilityMinor = 76, kCooperativeLaunch = 95;
inline constexpr unsigned kMapToDevice = 2;

// clang-format off
#define MSC_DRIVER_CALLS(X)                                                                                      \
  X(cuInit, (unsigned flags))                                                                                    \
  X(cuDriverGetVersion, (int* version))                                                                          \
  X(cuGetErrorString, (Result error, const char** text))                                                         \
  X(cuDeviceGet, (int* device, int ordinal))                                                                     \
  X(cuDeviceGetName, (char* name, int length, int device))                                                       \
  X(cuDeviceGetAttribute, (int* value, int attribute, int device))                                               \
  X(cuDevicePrimaryCtxRetain, (Context* context, int device))                                                    \
  X(cuCtxSetCurrent, (Context context))                                                                          \
  X(cuMemGetInfo_v2, (std::size_t* free, std::size_t* total))                                                    \
  X(cuMemAlloc_v2, (Address* address, std::size_t bytes))                                                        \
  X(cuMemHostAlloc, (void** pointer, std::size_t bytes, unsigned flags))                                         \
  X(cuMemHostGetDevicePointer_v2, (Address* address, void* pointer, unsigned flags))                             \
  X(cuMemcpyHtoD_v2, (Address target, const void* source, std::size_t bytes))                                    \
  X(cuMemcpyDtoH_v2, (void* target, Address source, std::size_t bytes))                                          \
  X(cuMemcpyDtoD_v2, (Address target, Address source, std::size_t bytes))                                        \
  X(cuModuleLoadData, (Module* module, const void* image))                                                       \
  X(cuModuleUnload, (Module module))                                                                             \
  X(cuModuleGetFunction, (Function* function, Module module, const char* name))                                  \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int* blocks, Function function, int threads, std::size_t shared)) \
  X(cuLaunchCooperativeKernel, (Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z,            \
                                unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,           \
                                Stream stream, void** parameters))                                               \
  X(cuLaunchKernel, (Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,     \
                     unsigned block_y, unsigned block_z, unsigned shared, Stream stream, void** parameters,      \
                     void** extra))                                                                              \
  X(cuStreamQuery, (Stream stream))

#define MSC_NVRTC_CALLS(X)                                                                                       \
  X(nvrtcVersion, (int* major, int* minor))                                                                      \
  X(nvrtcGetNumSupportedArchs, (int* count))                                                                     \
  X(nvrtcGetSupportedArchs, (int* capabilities))                                                                 \
  X(nvrtcCreateProgram, (Source* source, const char* text, const char* name, int header_count,                   \
                         const char* const* headers, const char* const* header_names))                           \
  X(nvrtcDestroyProgram, (Source* source))                                                                       \
  X(nvrtcCompileProgram, (Source source, int option_count, const char* const* options))                          \
  X(nvrtcGetProgramLogSize, (Source source, std::size_t* size))                                                  \
  X(nvrtcGetProgramLog, (Source source, char* log))                                                              \
  X(nvrtcGetCUBINSize, (Source source, std::size_t* size))                                                       \
  X(nvrtcGetCUBIN, (Source source, char* cubin))                                                                 \
  X(nvrtcGetPTXSize, (Source source, std::size_t* size))                                                         \
  X(nvrtcGetPTX, (Source source, char* ptx))
// clang-format on

#define MSC_POINTER(name, parameters) Result(*name) parameters;
struct Driver {
  MSC_DRIVER_CALLS(MSC_POINTER)
};
struct Nvrtc {
  MSC_NVRTC_CALLS(MSC_POINTER)
};
#undef MSC_POINTER

}  // namespace msc::cuda::api
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
