// Small helpers that the transformations share, for adding functions and emitting into them.
#pragma once

#include <string_view>

#include "middle/ir/edit.h"
#include "middle/ops/clone.h"
#include "middle/ops/term.h"
#include "support/extend.h"

namespace msc::grad {

using Types = std::vector<const ir::Type*>;

ir::Op& test_in(ir::Function& function, const ir::Op& loop);

// Adds a function, with a name of its own that starts as `like` does.
ir::Function& add_function(ir::Module& module, std::string_view like, ir::Function function = {});
ir::Function& callee_in(ir::Module& module, const ir::Op& op);
// Adds a function that runs the region and returns `yields`. It takes the region's arguments, then `captured`.
ir::Function& outline_region(ir::Module& module, const ir::Function& source, const ir::Region& region,
                             const ir::Values& captured, const ir::Values& yields);
void turn_into_call(ir::Op& op, const ir::Function& callee);
// Makes the function yield `values`, as the types that its caller expects.
void finish_as(ir::Builder& builder, ir::Values values, Types types);

ir::Values results_of(ir::Builder& builder, ir::Opcode code, ir::Values operands, const Types& types,
                      ir::Attributes attributes = {}, std::vector<ir::Region> regions = {});
void append_test(ir::Builder& builder, ir::ValueId go_on, const ir::Values& results);
// Appends `for i in range(count): carries = body(i, carries)`, and gives the last carries.
ir::Values append_counted_loop(ir::Builder& builder, ir::ValueId count, const ir::Values& initial,
                               FunctionRef<ir::Values(ir::ValueId, ir::Values)> body);
ir::Values joined(std::initializer_list<ir::Values> lists);

ir::ValueId element_count(ir::Term x);

// The term's value, or zeros with the type and extents of `like`. A stack's zero is empty.
ir::ValueId dense(ir::Builder& builder, ir::Term term, ir::ValueId like);

template <class T>
std::vector<T> part(const std::vector<T>& items, std::size_t first, std::size_t count = std::dynamic_extent) {
  const auto kept = std::span(items).subspan(first, count);
  return {kept.begin(), kept.end()};
}

}  // namespace msc::grad
