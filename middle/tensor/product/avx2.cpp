// The product of one block, compiled for AVX2 and FMA.
#include "middle/tensor/product/tiles.h"

namespace msc::ir::product {

void multiply_avx2(const Block<float>& block) { Tiles<float, 32>::multiply(block); }

void multiply_avx2(const Block<double>& block) { Tiles<double, 32>::multiply(block); }

}  // namespace msc::ir::product
