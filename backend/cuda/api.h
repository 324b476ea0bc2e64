// The part of the CUDA driver and of NVRTC that msc calls, declared here so that building needs no toolkit.
// api_test.cpp compares it with the toolkit's headers. The names are the exported ones, whose meaning never changes.
#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
struct CUctx_st;
struct CUmod_st;
struct CUfunc_st;
struct CUstream_st;
struct CUgraph_st;
struct CUgraphNode_st;
struct CUgraphExec_st;
struct _nvrtcProgram;

namespace msc::cuda::api {

using Address = unsigned long long;
using Result = int;
using Context = CUctx_st*;
using Module = CUmod_st*;
using Function = CUfunc_st*;
using Stream = CUstream_st*;
using Graph = CUgraph_st*;
using GraphNode = CUgraphNode_st*;
using Executable = CUgraphExec_st*;
using Condition = unsigned long;
using Source = _nvrtcProgram*;

inline constexpr Result kSuccess = 0, kInvalidValue = 1, kOutOfMemory = 2, kNoDevice = 100, kNotReady = 600,
                        kIllegalAddress = 700, kCooperativeLaunchTooLarge = 720;
inline constexpr int kMultiprocessorCount = 16, kCapabilityMajor = 75, kCapabilityMinor = 76, kCooperativeLaunch = 95;
inline constexpr unsigned kMapToDevice = 2, kNonBlocking = 1, kAssignDefault = 1;
inline constexpr int kRelaxedCapture = 2, kConditionalNode = 13, kIf = 0, kWhile = 1;

// CUgraphNodeParams, for a conditional node.
struct ConditionalNode {
  int node_type = kConditionalNode;
  int reserved[3] = {};
  Condition condition;
  int type;
  unsigned body_count = 1;
  Graph* bodies = nullptr;
  Context context;
  long long padding[26] = {};
};

struct EdgeData;

// clang-format off
#define MSC_DRIVER_CALLS(X)                                                                                          \
  X(cuInit, (unsigned flags))                                                                                        \
  X(cuDriverGetVersion, (int* version))                                                                              \
  X(cuGetErrorString, (Result error, const char** text))                                                             \
  X(cuDeviceGetCount, (int* count))                                                                                  \
  X(cuDeviceGet, (int* device, int ordinal))                                                                         \
  X(cuDeviceGetName, (char* name, int length, int device))                                                           \
  X(cuDeviceGetAttribute, (int* value, int attribute, int device))                                                   \
  X(cuDevicePrimaryCtxRetain, (Context* context, int device))                                                        \
  X(cuCtxSetCurrent, (Context context))                                                                              \
  X(cuMemGetInfo_v2, (std::size_t* free, std::size_t* total))                                                        \
  X(cuMemAlloc_v2, (Address* address, std::size_t bytes))                                                            \
  X(cuMemFreeHost, (void* pointer))                                                                                  \
  X(cuMemHostAlloc, (void** pointer, std::size_t bytes, unsigned flags))                                             \
  X(cuMemHostGetDevicePointer_v2, (Address* address, void* pointer, unsigned flags))                                 \
  X(cuMemcpyHtoD_v2, (Address target, const void* source, std::size_t bytes))                                        \
  X(cuMemcpyDtoH_v2, (void* target, Address source, std::size_t bytes))                                              \
  X(cuMemcpyHtoDAsync_v2, (Address target, const void* source, std::size_t bytes, Stream stream))                    \
  X(cuMemcpyDtoHAsync_v2, (void* target, Address source, std::size_t bytes, Stream stream))                          \
  X(cuMemcpyDtoDAsync_v2, (Address target, Address source, std::size_t bytes, Stream stream))                        \
  X(cuModuleLoadData, (Module* module, const void* image))                                                           \
  X(cuModuleUnload, (Module module))                                                                                 \
  X(cuModuleGetFunction, (Function* function, Module module, const char* name))                                      \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int* blocks, Function function, int threads, std::size_t shared))  \
  X(cuLaunchCooperativeKernel, (Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z,                \
                                unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,               \
                                Stream stream, void** parameters))                                                   \
  X(cuLaunchKernel, (Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,         \
                     unsigned block_y, unsigned block_z, unsigned shared, Stream stream, void** parameters,          \
                     void** extra))                                                                                  \
  X(cuStreamCreate, (Stream* stream, unsigned flags))                                                                \
  X(cuStreamQuery, (Stream stream))                                                                                  \
  X(cuStreamBeginCapture_v2, (Stream stream, int mode))                                                              \
  X(cuStreamEndCapture, (Stream stream, Graph* graph))                                                               \
  X(cuGraphCreate, (Graph* graph, unsigned flags))                                                                   \
  X(cuGraphDestroy, (Graph graph))                                                                                   \
  X(cuGraphAddChildGraphNode, (GraphNode* node, Graph graph, const GraphNode* before, std::size_t count,             \
                               Graph child))                                                                         \
  X(cuGraphInstantiateWithFlags, (Executable* executable, Graph graph, unsigned long long flags))                    \
  X(cuGraphExecDestroy, (Executable executable))                                                                     \
  X(cuGraphLaunch, (Executable executable, Stream stream))

// An older driver lacks these.
#define MSC_CONDITIONAL_CALLS(X)                                                                                     \
  X(cuGraphConditionalHandleCreate, (Condition* condition, Graph graph, Context context, unsigned value,             \
                                     unsigned flags))                                                                \
  X(cuGraphAddNode_v2, (GraphNode* node, Graph graph, const GraphNode* before, const EdgeData* edges,                \
                        std::size_t count, ConditionalNode* parameters))

#define MSC_NVRTC_CALLS(X)                                                                                           \
  X(nvrtcVersion, (int* major, int* minor))                                                                          \
  X(nvrtcGetNumSupportedArchs, (int* count))                                                                         \
  X(nvrtcGetSupportedArchs, (int* capabilities))                                                                     \
  X(nvrtcCreateProgram, (Source* source, const char* text, const char* name, int header_count,                       \
                         const char* const* headers, const char* const* header_names))                               \
  X(nvrtcDestroyProgram, (Source* source))                                                                           \
  X(nvrtcCompileProgram, (Source source, int option_count, const char* const* options))                              \
  X(nvrtcGetProgramLogSize, (Source source, std::size_t* size))                                                      \
  X(nvrtcGetProgramLog, (Source source, char* log))                                                                  \
  X(nvrtcGetCUBINSize, (Source source, std::size_t* size))                                                           \
  X(nvrtcGetCUBIN, (Source source, char* cubin))                                                                     \
  X(nvrtcGetPTXSize, (Source source, std::size_t* size))                                                             \
  X(nvrtcGetPTX, (Source source, char* ptx))
// clang-format on

#define MSC_POINTER(name, parameters) Result(*name) parameters;
struct Driver {
  MSC_DRIVER_CALLS(MSC_POINTER)
  MSC_CONDITIONAL_CALLS(MSC_POINTER)
};
struct Nvrtc {
  MSC_NVRTC_CALLS(MSC_POINTER)
};

}  // namespace msc::cuda::api
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
