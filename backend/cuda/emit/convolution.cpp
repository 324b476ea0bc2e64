// Emits a convolution that the pass match-convolutions has found, as a call of cuDNN.
#include "backend/cuda/emit/bounce_buffers.h"

namespace msc::cuda {

void emit_convolution(ControlCode& control, const ir::Op& op) {
  Values& values = control.values;
  Convolution work{ir::ConvolutionForm::of(values.function, op).value()};
  const ir::Values parts = work.parts(op);
  control.bind_destination(op.results[0], values.extents(op.results[0]), op);
  BounceBuffers bounce(control, op);
  for (std::size_t part = 0; part < parts.size(); ++part)
    work.offsets[part] = bounce.whole(parts[part], part == work.made);
  bounce.call({work, values.type(op.results[0])->dtype, work.from_halves});
}

}  // namespace msc::cuda
