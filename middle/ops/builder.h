// Appends operations to a function, inferring their types. It folds constants, applies each primitive's
// local rewrites and shares equal pure operations as it goes, so equal extents are equal ValueIds.
#pragma once

#include <optional>
#include <span>

#include "middle/ir/ir.h"

namespace msc::ir {

struct Application;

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

  // The scalar that fills a broadcast or a uniform constant, or the value itself at rank 0.
  std::optional<ValueId> splat(ValueId value);
  std::optional<double> known_splat(ValueId value);  // Its value, if that is a constant.

  // A primitive with one result. Throws OpError, worded for the user, when the operands do not fit it.
  ValueId apply(Opcode code, std::span<const ValueId> operands, const Attributes& attributes = {});
  ValueId apply(Opcode code, std::initializer_list<ValueId> operands, const Attributes& attributes = {});

  // The same for passes, which may learn that operands do not fit in code that never runs. Then it appends a Check
  // that fails with the error, and returns an undef of that type.
  ValueId apply_or_trap(Opcode code, std::span<const ValueId> operands, const Attributes& attributes, const Type* type);

  // Any operation, exactly as given: effects, control flow, and what has several results.
  OpId append(Opcode code, Values operands, std::span<const Type* const> result_types, Attributes attributes = {},
              std::vector<Region> regions = {});

  // The extent of an axis as an int64 scalar, traced through the operations that made `value`.
  ValueId dim(ValueId value, std::size_t axis);
  Values dims(ValueId value);
  // Makes `dim` answer with `extent`, which the caller knows to be equal, until the open region closes.
  void assume_dim(ValueId value, std::size_t axis, ValueId extent);

  // Regions nest: operations go to the innermost open one.
  void open();
  void reopen(Region region);  // To append to one that was closed, in the same surroundings.
  ValueId add_argument(const Type* type);
  Region close(Values yields = {});
  std::size_t depth() const;    // 0 in the function's body.
  void finish(Values results);  // Sets what the body yields, and the function's result types.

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

  void arrange_elementwise(Opcode code, std::span<ValueId> operands);
  ValueId simplify_or_append(const Application& application);
  std::optional<ValueId> sink_broadcast(const Application& application);
  std::optional<ValueId> fold(const Application& application);
  Tensor known_tensor(ValueId value) const;
  ValueId append_shared(const Application& application);
  ValueId add_value(ValueInfo info);
  ValueId literal(ValueInfo info);
  void share_all();

  Function& function_;
  const Location* location_ = nullptr;
  std::unique_ptr<State> state_;
};

}  // namespace msc::ir
