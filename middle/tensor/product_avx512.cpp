#include "middle/tensor/product_tiles.h"

namespace msc::runtime {

void multiply_avx512(const Block<float>& block) { Tiles<float, 64>::multiply(block); }

void multiply_avx512(const Block<double>& block) { Tiles<double, 64>::multiply(block); }

}  // namespace msc::runtime
