// machine.h and gemm.h, for the host.
#pragma once

#define MSC_SHARED
#include "backend/cuda/device/machine.h"
#include "backend/cuda/device/gemm.h"
