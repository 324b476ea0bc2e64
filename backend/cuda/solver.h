// Factors large matrices with cuSOLVER. They pass through the host, which widens them and makes them column-major.
#pragma once

#include "middle/tensor/factor.h"

namespace msc::cuda {

ir::Factorizer& solver();

}  // namespace msc::cuda
