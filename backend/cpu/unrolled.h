// Writes a kernel of a few points as scalar code in its caller, so that tiny tensors stay in registers.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

// Where a tensor is: at `data`, or else in `elements`.
struct Place {
  Values elements;
  std::optional<Value> data;

  const Value& in_memory(FunctionCode& code) { return data ? *data : data.emplace(code.spill(elements)); }
};

bool is_worth_unrolling(const fuse::Kernel& kernel, const ir::Sizes& sizes);

// The results already hold their bases or identities.
void write_unrolled(FunctionCode& code, const fuse::Kernel& kernel, std::vector<Place>& results);

}  // namespace msc::cpu
