// Changes to IR that is already built, which a Builder cannot make, and small helpers that the passes here share.
#pragma once

#include <string_view>
#include <unordered_map>

#include "middle/ops/term.h"
#include "support/function_ref.h"

namespace msc::grad {

using Types = std::vector<const ir::Type*>;
using Substitution = std::unordered_map<ir::ValueId, ir::ValueId>;

// These belong to no region until the caller puts them in one.
ir::ValueId new_argument(ir::Function& function, const ir::Type* type);
ir::ValueId new_undef(ir::Function& function, const ir::Type* type);
ir::ValueId new_constant(ir::Function& function, const ir::Tensor& constant);
ir::ValueId new_index(ir::Function& function, std::int64_t value);
ir::OpId new_op(ir::Function& function, ir::Opcode code, ir::Values operands, const Types& results,
                ir::Attributes attributes = {}, const ir::Location* location = nullptr);

ir::ValueId add_result(ir::Function& function, ir::OpId op, const ir::Type* type);
ir::Op& test_in(ir::Function& function, const ir::Op& loop);
bool is_literal(const ir::Function& function, ir::ValueId value);  // A constant or an undef.

// Visits every operand and yield, in the regions inside too.
void for_each_use(ir::Function& function, ir::Op& op, FunctionRef<void(ir::ValueId&)> visit);
void for_each_use(ir::Function& function, ir::Region& region, FunctionRef<void(ir::ValueId&)> visit);
std::vector<ir::OpId> find_ops(const ir::Function& function, FunctionRef<bool(const ir::Op&)> matches);

// Adds a function, with a name of its own that starts as `like` does.
ir::Function& add_function(ir::Module& module, std::string_view like, ir::Function function = {});
ir::Function& callee_in(ir::Module& module, const ir::Op& op);
void turn_into_call(ir::Op& op, const ir::Function& callee);
ir::Values add_parameters(ir::Builder& builder, const Types& types);
ir::Values add_arguments(ir::Builder& builder, const Types& types);  // To the open region.
// Makes the function yield `values`, as the types that its caller expects.
void finish_as(ir::Builder& builder, ir::Values values, Types types);

ir::Values results_of(ir::Builder& builder, ir::Opcode code, ir::Values operands, const Types& types,
                      ir::Attributes attributes = {}, std::vector<ir::Region> regions = {});
std::vector<ir::Region> only(ir::Region region);

// The term's value, or zeros with the type and extents of `like`. A stack's zero is empty.
ir::ValueId dense(ir::Builder& builder, ir::Term term, ir::ValueId like);

template <class T>
void extend(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

template <class T>
std::vector<T> part(const std::vector<T>& items, std::size_t first, std::size_t count = std::dynamic_extent) {
  const auto kept = std::span(items).subspan(first, count);
  return {kept.begin(), kept.end()};
}

}  // namespace msc::grad
