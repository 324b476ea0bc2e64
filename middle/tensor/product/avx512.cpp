// The product of one block, compiled for AVX-512.
#include "middle/tensor/product/tiles.h"

namespace msc::ir::product {

void multiply_avx512(const Block<float>& block) { Tiles<float, 64>::multiply(block); }

void multiply_avx512(const Block<double>& block) { Tiles<double, 64>::multiply(block); }

}  // namespace msc::ir::product
