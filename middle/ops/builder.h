// Appends operations to a function, inferring their types. It folds constants, applies each primitive's
// local rewrites and shares equal pure operations as it goes, so equal extents are equal ValueIds.
#pragma once

#include <optional>
#include <span>

#include "middle/ir/ir.h"

namespace msc::ir {

class Builder {
 public:
  // Appends to the function's body, which is the outermost open region.
  explicit Builder(Function& function);
  ~Builder();

  Function& function() const { return function_; }
  const Type* type_of(ValueId value) const { return function_.type_of(value); }
  void set_location(const Location* location) { location_ = location; }
  const Location* location() const { return location_; }

  ValueId constant(Tensor value);
  ValueId index(std::int64_t value);  // An int64 scalar.
  ValueId boolean(bool value);
  ValueId undef(const Type* type);
  std::optional<std::int64_t> known_int(ValueId value) const;

  // A primitive with one result. Throws OpError, worded for the user, when the operands do not fit it.
  ValueId apply(Opcode code, std::span<const ValueId> operands, const Attributes& attributes = {});
  ValueId apply(Opcode code, std::initializer_list<ValueId> operands, const Attributes& attributes = {});

  // Any operation, exactly as given: effects, control flow, and what has several results.
  OpId append(Opcode code, Values operands, std::span<const Type* const> result_types, Attributes attributes = {},
              std::vector<Region> regions = {});

  // The extent of an axis as an int64 scalar, traced through the operations that made `value`.
  ValueId dim(ValueId value, std::size_t axis);
  Values dims(ValueId value);

  // Regions nest: operations go to the innermost open one.
  void open();
  void reopen(Region region);  // To append to one that was closed, in the same surroundings.
  ValueId add_argument(const Type* type);
  Region close(Values yields = {});
  std::size_t depth() const;  // 0 in the function's body.

  // A new argument of the function, whatever regions are open. A rewind keeps it.
  ValueId add_parameter(const Type* type);

  // Discards the regions opened and the operations appended since the mark, whose region must still be open.
  struct Mark {
    std::size_t depth;
    std::size_t op_count;
  };
  Mark mark() const;
  void rewind(Mark mark);

 private:
  struct State;

  Function& function_;
  const Location* location_ = nullptr;
  std::unique_ptr<State> state_;
};

}  // namespace msc::ir
