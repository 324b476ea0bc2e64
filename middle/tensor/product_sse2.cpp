#include "middle/tensor/product_tiles.h"

namespace msc::runtime {

void multiply_sse2(const Block<float>& block) { Tiles<float, 16>::multiply(block); }

void multiply_sse2(const Block<double>& block) { Tiles<double, 16>::multiply(block); }

}  // namespace msc::runtime
