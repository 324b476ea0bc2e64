// Emits a convolution that the pass match-convolutions has found, as a call of cuDNN.
#include "backend/cuda/emit/bounce_buffers.h"

namespace msc::cuda {

void emit_convolution(ControlCode& control, const ir::Op& op) {
  Values& values = control.values;
  const std::vector<std::int64_t>& ints = op.attributes.ints;
  const auto middle = ints.begin() + 1 + std::ssize(ints) / 2;
  Convolution work{static_cast<Convolution::Part>(ints[0]), ints[1], {ints.begin() + 2, middle}, {middle, ints.end()}};
  ir::Values parts{op.operands[0], op.operands[1]};
  parts.insert(parts.begin() + work.made, op.results[0]);

  control.bind_destination(op.results[0], values.extents(op.results[0]), op);
  BounceBuffers bounce(control, op);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    work.shapes[part] = values.type(parts[part])->shape;
    work.offsets[part] = bounce.whole(parts[part], part == work.made);
  }
  const ir::DType dtype = values.type(op.results[0])->dtype;
  bounce.call({std::move(work), dtype, dtype != op.attributes.dtype});
}

}  // namespace msc::cuda
