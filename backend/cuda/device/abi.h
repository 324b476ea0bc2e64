// machine.h and gemm.h, for the host.
#pragma once

#define MSC_SHARED
#include "backend/cuda/device/machine.h"
#include "backend/cuda/device/gemm.h"

namespace msc::cuda::device {
inline constexpr const char* kEntryKernel = "msc_main";
}
