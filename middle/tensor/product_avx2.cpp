#include "middle/tensor/product_tiles.h"

namespace msc::runtime {

void multiply_avx2(const Block<float>& block) { Tiles<float, 32>::multiply(block); }

void multiply_avx2(const Block<double>& block) { Tiles<double, 32>::multiply(block); }

}  // namespace msc::runtime
