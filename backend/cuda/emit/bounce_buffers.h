// A library call in a CUDA graph has fixed addresses. An operand or result that lives elsewhere, or in a layout that
// the library cannot take, is copied through a bounce buffer in the fixed memory, by a job before or after the call.
#pragma once

#include "backend/cuda/emit/control_code.h"

namespace msc::cuda {

// Those of one call. The next call reuses their memory.
class BounceBuffers {
 public:
  BounceBuffers(ControlCode& control, const ir::Op& op)
      : control_(control), op_(op), end_(control.unit.bounce_start), in_(control.values), out_(control.values) {}

  // Each gives the offset of a dense copy, whose shape is `axes`, of the elements that `map` picks over those axes.
  std::int64_t read(ir::ValueId tensor, const ir::SizeIds& axes, const fuse::IndexMap& map);
  std::int64_t write(ir::ValueId tensor, const ir::SizeIds& axes, const fuse::IndexMap& map);

  // The offset of a whole tensor, which is copied only if it is not fixed.
  std::int64_t whole(ir::ValueId tensor, bool is_result);

  void call(LibraryCall call);  // With the copies around it.

 private:
  std::int64_t copy(Job& job, ir::ValueId tensor, ir::SizeIds axes, fuse::IndexMap map);

  ControlCode& control_;
  const ir::Op& op_;
  std::int64_t end_;
  Job in_;
  Job out_;
};

}  // namespace msc::cuda
