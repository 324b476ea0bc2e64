#include "middle/passes/nan_checks.h"

#include <algorithm>
#include <numeric>

#include "middle/grad/provenance.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/ops/term.h"
#include "middle/renormalize/conform.h"

namespace msc::passes {

using namespace ir;
using enum Opcode;

namespace {

bool may_make_nan(const Function& function, const Op& op) {
  const Primitive& row = primitive(op.code);
  return row.is_tensor_primitive() && !row.is(kMakesNoNan) && is_float(function.type_of(op.results[0])->dtype);
}

// Whether any element is true, as a scalar.
Term anywhere(Term mask) {
  if (mask.rank() == 0) return mask;
  std::vector<std::int64_t> axes(mask.rank());
  std::iota(axes.begin(), axes.end(), 0);
  const Term count = emit(Reshape, {emit(Sum, {cast(mask, DType::I64)}, {}, {.ints = axes})});
  return emit(Ne, {count, count.like(0)});
}

class Checker {
 public:
  Checker(const Function& source, Builder& builder) : source_(source), b_(builder), copies_(source, builder) {}

  Values copy(const Region& region, const Values& arguments) {
    copies_.bind(region.arguments, arguments);
    for (const OpId id : region.ops) {
      const Op& op = source_[id];
      op.code == If || op.code == Loop ? copy_control(op) : copies_.clone(op);
      if (may_make_nan(source_, op)) check(op);
    }
    return renormalize::conform(b_, copies_(region.yields), types_of(source_, region.yields));
  }

 private:
  struct Trip {
    ValueId number;  // From 1, in the order of the user's loop.
    const Location* loop;
  };

  void copy_control(const Op& op) {
    Values operands = copies_(op.operands);
    std::vector<Region> regions;
    for (const Region& region : op.regions) {
      b_.open();
      regions.push_back(b_.close(op.code == Loop ? copy_trip(op) : copy(region, {})));
    }
    if (op.code == Loop) operands.push_back(b_.index(0));
    b_.set_location(op.location);
    const OpId id = b_.append(op.code, std::move(operands), types_of(source_, op.results), {}, std::move(regions));
    copies_.bind(op.results, b_.function()[id].results);
  }

  // Copies a loop's region, with a count of the trips as one more carry. A loop that reverse mode made counts down
  // instead, from its first operand, which is the number of trips of the loop that it reverses.
  Values copy_trip(const Op& loop) {
    const Values arguments = add_arguments(b_, types_of(source_, loop.regions[0].arguments));
    const ValueId done = b_.add_argument(Type::scalar(DType::I64));
    const ValueId next = b_.apply(Add, {done, b_.index(1)});
    const bool reversed = grad::provenance_of(loop.location).reversed;
    const Trip trip{reversed ? b_.apply(Sub, {copies_(loop.operands[0]), done}) : next, loop.location};
    const std::optional<Trip> outer = std::exchange(trip_, trip);
    Values yields = copy(loop.regions[0], arguments);
    trip_ = outer;
    yields.push_back(next);
    return yields;
  }

  void check(const Op& op) {
    b_.set_location(op.location);
    const auto nans = [&](ValueId value) {
      const Term x(b_, copies_(value));
      const Term mask = emit(Ne, {x, x});
      return primitive(op.code).is(kElementwise) ? mask : anywhere(mask);
    };
    Term made = nans(op.results[0]);
    for (const ValueId operand : op.operands)
      if (is_float(source_.type_of(operand)->dtype)) made = emit(And, {made, emit(Not, {nans(operand)})});

    Values operands{emit(Not, {anywhere(made)}).value()};
    std::string text = "'" + std::string(name_of(op.code == Mul0 ? Mul : op.code)) + "' made a NaN";
    if (const std::size_t order = grad::provenance_of(op.location).order; order > 0)
      text += " in the derivative of order " + std::to_string(order);
    if (trip_) {
      operands.push_back(trip_->number);
      text += ", on trip {} of the loop";
      if (trip_->loop) text += " at line " + std::to_string(trip_->loop->line);
    }
    b_.append(Check, std::move(operands), {}, {.name = "FloatingPointError", .text = text});
  }

  const Function& source_;
  Builder& b_;
  Cloner copies_;
  std::optional<Trip> trip_;
};

}  // namespace

void add_nan_checks(Module& module) {
  for (Function& function : module.functions) {
    Function checked{.name = function.name, .result_types = function.result_types, .no_inline = function.no_inline};
    Builder builder(checked);
    const Values parameters = add_parameters(builder, types_of(function, function.body.arguments));
    checked.body.yields = Checker(function, builder).copy(function.body, parameters);
    function = std::move(checked);
  }
}

}  // namespace msc::passes
