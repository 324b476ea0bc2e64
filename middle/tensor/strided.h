// Copies and adds between strided views of tensors: the loops behind data movement. Large ones use the thread pool.
#pragma once

#include "middle/tensor/tensor.h"

namespace msc::ir {

// Where each element of some shape lies in a tensor, counted in elements.
struct View {
  std::int64_t offset = 0;
  Extents strides;

  static View dense(Shape shape);
};

// The order of axes that undoes a transpose.
std::vector<std::int64_t> inverse_permutation(Shape order);

// The dense tensor of that shape that `view` picks from `source`.
Tensor read_view(const Tensor& source, const View& view, Shape shape);
void read_view(const Tensor& source, const View& view, Shape shape, std::byte* out);

// Puts the elements of `source` where `view` says, or adds them to what is there.
void write_view(Tensor& target, const View& view, const Tensor& source);
void add_to_view(Tensor& target, const View& view, const Tensor& source);

// Copies or adds `count` elements. The strides count elements.
using RowLoop = void (*)(void* target, std::int64_t target_stride, const void* source, std::int64_t source_stride,
                         std::int64_t count);
RowLoop copy_loop(DType dtype);
RowLoop add_loop(DType dtype);

}  // namespace msc::ir
