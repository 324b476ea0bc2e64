// What the files that define natives share. Private to this layer.
#pragma once

#include "frontend/builtins/strings.h"
#include "middle/tensor/tensor.h"

namespace msc::files {

using py::Args;
using py::Value;

// The contents of a bytes or of an array, with no copy.
class Buffer {
 public:
  explicit Buffer(const Value& value);

  std::string_view view() const { return view_; }

 private:
  Value owner_;
  ir::Tensor tensor_;
  std::string_view view_;
};

// Raises ValueError if it is negative.
std::size_t size_argument(const Value& value);

void define_tensor_file(py::Module& module);
void define_checkpoint(py::Module& module);
void define_zlib(py::Module& module);
void define_zip(py::Module& module);

}  // namespace msc::files
