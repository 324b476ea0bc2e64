// Copies operations into a Builder, which folds and shares them anew.
#pragma once

#include <unordered_map>

#include "middle/ops/builder.h"

namespace msc::ir {

// The source may be the Builder's own function; then a value that is not bound stands for itself.
class Cloner {
 public:
  Cloner(const Function& source, Builder& builder) : source_(source), builder_(builder) {}

  void bind(ValueId from, ValueId to) { copies_[from] = to; }
  void bind(std::span<const ValueId> from, std::span<const ValueId> to);

  // The copy of a value. Constants and undefs are copied on demand.
  ValueId operator()(ValueId value);
  Values operator()(std::span<const ValueId> values);

  // Appends a copy to the open region, at the original's location, and binds its results. If what is now known of
  // the operands shows that the operation must trap, the copy is a Check that fails.
  void clone(const Op& op);
  // A closed copy, with new arguments.
  Region clone(const Region& region);
  // Appends the region's operations to the open region, and returns what it yields.
  Values splice(const Region& region, std::span<const ValueId> arguments);

 private:
  const Function& source_;
  Builder& builder_;
  std::unordered_map<ValueId, ValueId> copies_;
};

Values add_parameters(Builder& builder, const std::vector<const Type*>& types);
Values add_arguments(Builder& builder, const std::vector<const Type*>& types);  // To the open region.

}  // namespace msc::ir
