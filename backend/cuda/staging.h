// A graph's library calls have fixed addresses. Their operands that live elsewhere, or lie in a way that the library
// cannot take, are copied through the fixed memory.
#pragma once

#include "backend/cuda/control.h"

namespace msc::cuda {

// For one call.
class Staging {
 public:
  Staging(Control& control, const ir::Op& op)
      : control_(control), op_(op), end_(control.unit.staging_start), in_(control.values), out_(control.values) {}

  // Each gives the offset of a dense copy, whose shape is `axes`, of the elements that `map` picks over those axes.
  std::int64_t read(ir::ValueId tensor, const fuse::SizeIds& axes, const fuse::IndexMap& map);
  std::int64_t write(ir::ValueId tensor, const fuse::SizeIds& axes, const fuse::IndexMap& map);

  // The offset of a whole tensor, which is copied only if it is not fixed.
  std::int64_t whole(ir::ValueId tensor, bool is_result);

  void call(LibraryCall call);  // With the copies around it.

 private:
  std::int64_t copy(Job& job, ir::ValueId tensor, fuse::SizeIds axes, fuse::IndexMap map);

  Control& control_;
  const ir::Op& op_;
  std::int64_t end_;
  Job in_;
  Job out_;
};

}  // namespace msc::cuda
