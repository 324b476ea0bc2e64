// The values of one function, as expressions in the control thread's code.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "backend/runtime/program.h"
#include "middle/plan/plan.h"

namespace msc::cuda {

using Strings = std::vector<std::string>;

// `f32`, `Small<f32, 3>` or `Ref<1>`.
std::string value_type(const ir::Type* type);

// The number that an expression is, if it is only that.
std::optional<std::int64_t> as_number(std::string_view expression);

// Of extents that are not negative.
std::string product(std::span<const std::string> factors);

class Values {
 public:
  // A function that runs once in each call has its planned buffers in the fixed memory, and not in its frame.
  Values(const ir::Function& function, runtime::Image& image, bool runs_once);

  const ir::Type* type(ir::ValueId value) const { return function.type_of(value); }
  bool is_literal(ir::ValueId value) const;  // A constant or an undef.
  bool is_counted(ir::ValueId value) const { return plan.home(value) == plan::Home::RefCounted; }
  bool in_registers(ir::ValueId value) const { return plan.home(value) == plan::Home::Registers; }

  bool is_fixed(ir::ValueId value) const { return runs_once && plan.home(value) == plan::Home::Frame; }

  // Its variable; or, for a literal in registers, the literal.
  std::string name(ir::ValueId value) const;
  std::string buffer(ir::ValueId value);    // Of a counted value.
  std::string elements(ir::ValueId value);  // A pointer, for a tensor that is not in registers.
  std::string undef_buffer(const ir::Type* type);
  Strings extents(ir::ValueId value) const;
  std::string size(fuse::SizeId id) const;
  Strings sizes(std::span<const fuse::SizeId> ids) const;

  const ir::Function& function;
  const bool runs_once;
  plan::FunctionPlan plan;

 private:
  runtime::Image& image_;
  std::unordered_map<ir::ValueId, std::size_t> constants_;
  std::unordered_map<const ir::Type*, std::size_t> undefs_;
};

}  // namespace msc::cuda
