// The functions of NVIDIA's driver that msc calls. A driver for CUDA 12.0 exports each of them under the name that the
// headers of 12.4 to 13 give it, so check that before adding one.
#pragma once

#include <cuda.h>

#include "backend/cuda/run/library.h"

namespace msc::cuda {

struct Driver : Library {
  Driver() : Library("driver", open()) {}

  MSC_FUNCTION(cuInit);
  MSC_FUNCTION(cuDriverGetVersion);
  MSC_FUNCTION(cuGetErrorString);
  MSC_FUNCTION(cuDeviceGetCount);
  MSC_FUNCTION(cuDeviceGet);
  MSC_FUNCTION(cuDeviceGetName);
  MSC_FUNCTION(cuDeviceGetAttribute);
  MSC_FUNCTION(cuDevicePrimaryCtxRetain);
  MSC_FUNCTION(cuCtxSetCurrent);
  MSC_FUNCTION(cuMemGetInfo);
  MSC_FUNCTION(cuMemAlloc);
  MSC_FUNCTION(cuMemFreeHost);
  MSC_FUNCTION(cuMemHostAlloc);
  MSC_FUNCTION(cuMemHostGetDevicePointer);
  MSC_FUNCTION(cuMemcpyHtoD);
  MSC_FUNCTION(cuMemcpyDtoH);
  MSC_FUNCTION(cuMemcpyHtoDAsync);
  MSC_FUNCTION(cuMemcpyDtoHAsync);
  MSC_FUNCTION(cuMemcpyDtoDAsync);
  MSC_FUNCTION(cuModuleLoadData);
  MSC_FUNCTION(cuModuleUnload);
  MSC_FUNCTION(cuModuleGetFunction);
  MSC_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  MSC_FUNCTION(cuLaunchCooperativeKernel);
  MSC_FUNCTION(cuLaunchKernel);
  MSC_FUNCTION(cuStreamCreate);
  MSC_FUNCTION(cuStreamQuery);
  MSC_FUNCTION(cuStreamBeginCapture);
  MSC_FUNCTION(cuStreamEndCapture);
  MSC_FUNCTION(cuGraphCreate);
  MSC_FUNCTION(cuGraphDestroy);
  MSC_FUNCTION(cuGraphAddChildGraphNode);
  MSC_FUNCTION(cuGraphInstantiateWithFlags);
  MSC_FUNCTION(cuGraphExecDestroy);
  MSC_FUNCTION(cuGraphLaunch);

  // For conditional nodes, and null in an older driver. A plain cuGraphAddNode has other parameters in CUDA 12.
  decltype(&cuGraphAddNode_v2) add_node = file_.find<decltype(cuGraphAddNode_v2)>("cuGraphAddNode_v2");
  decltype(&cuGraphConditionalHandleCreate) create_condition =
      file_.find<decltype(cuGraphConditionalHandleCreate)>("cuGraphConditionalHandleCreate");

 private:
  static SharedLibrary open() {
    if (SharedLibrary file({"libcuda.so.1"}); file) return file;
    throw unavailable("the NVIDIA driver (libcuda.so.1) was not found");
  }
};

}  // namespace msc::cuda
