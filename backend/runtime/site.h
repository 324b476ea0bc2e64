// What the host does for compiled code, on any device: it checks arguments, performs operations and raises errors.
#pragma once

#include <span>

#include "backend/runtime/program.h"
#include "middle/fuse/kernel.h"
#include "support/function_ref.h"

namespace msc::runtime {

// Throws OpError (TypeError) unless they fit the image's parameters.
void check_arguments(const Image& image, std::span<const ir::Tensor> arguments);

// Runs the site's primitive on the typed loops, or has the host perform its effect. `take` gets each result.
void perform_site(const Site& site, std::span<ir::Tensor> operands, ir::Host& host,
                  FunctionRef<void(ir::Tensor&, const ir::Type*)> take);

// The site at which an operation inside a kernel traps. Each word for raise_trap goes to `size` or `scalar`, in order.
// A scalar that the kernel itself computes is data, whose value does not matter.
Site describe_trap(const ir::Function& function, const ir::Op& inner, ir::Sizes& sizes,
                   FunctionRef<void(ir::SizeId)> size, FunctionRef<void(ir::ValueId)> scalar);

// Throws what the site's primitive throws for these operands: the value of each int64 scalar, the extents of others.
[[noreturn]] void raise_trap(const Site& site, const Word* words);

}  // namespace msc::runtime
