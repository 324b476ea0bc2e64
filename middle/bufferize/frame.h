// Chooses the values that live in a function's frame, and packs those whose lifetimes do not overlap into one slot.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "middle/fuse/kernel.h"

namespace msc::bufferize {

using KernelForms = std::unordered_map<ir::OpId, fuse::Kernel>;

// The caller walks the function backward, so a value occupies its slot at its last use, and vacates it at its
// definition. A Reshape of a value in the frame is another name for the same slot.
class FrameLayout {
 public:
  // The frame takes each static result of a kernel or a convolution that nothing consumes, up to `largest` elements.
  FrameLayout(const ir::Function& function, const KernelForms& kernels, std::int64_t largest);

  bool holds(ir::ValueId value) const { return values_.contains(root(value)); }
  bool has_slot(ir::ValueId value) const { return offsets_.contains(root(value)); }
  ir::ValueId root(ir::ValueId value) const;  // What it is a static Reshape of, or else itself.

  std::int64_t occupy(ir::ValueId value);  // Gives its offset.
  void vacate(ir::ValueId value);
  void hand_over(ir::ValueId result, ir::ValueId input);  // For a kernel that overwrites the input with the result.

 private:
  void choose_values(const ir::Region& region, const KernelForms& kernels, std::int64_t largest);

  const ir::Function& function_;
  std::unordered_set<ir::ValueId> values_;
  std::unordered_map<ir::ValueId, std::int64_t> offsets_;
  std::map<std::int64_t, ir::ValueId> occupants_;  // By offset.
};

}  // namespace msc::bufferize
