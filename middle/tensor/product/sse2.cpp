// The product of one block, compiled for SSE2, which every x86-64 processor has.
#include "middle/tensor/product/tiles.h"

namespace msc::ir::product {

void multiply_sse2(const Block<float>& block) { Tiles<float, 16>::multiply(block); }

void multiply_sse2(const Block<double>& block) { Tiles<double, 16>::multiply(block); }

}  // namespace msc::ir::product
