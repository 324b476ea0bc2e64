#include "middle/specialize/control/trip_count.h"

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/renormalize/dataflow.h"
#include "support/extend.h"

namespace msc::specialize {

using namespace ir;

namespace {

struct Counter {
  std::int64_t first;
  std::int64_t step;
};

std::optional<Counter> counter_of(const Builder& builder, const Op& loop, ValueId argument) {
  const Region& region = loop.regions[0];
  const std::size_t carry = std::ranges::find(region.arguments, argument) - region.arguments.begin();
  if (carry == region.arguments.size()) return std::nullopt;
  const Op* sum = producer(builder.function(), region.yields[carry], Opcode::AddExact);
  if (!sum || std::ranges::count(sum->operands, argument) != 1) return std::nullopt;
  const std::optional<std::int64_t> first = builder.known_int(loop.operands[carry]);
  const std::optional<std::int64_t> step = builder.known_int(sum->operands[sum->operands[0] == argument ? 1 : 0]);
  return first && step ? std::optional(Counter{*first, *step}) : std::nullopt;
}

// The body may take items itself, or change the list that it walks. Then the test depends on something else.
bool counts_one_by_one(const Builder& builder, const Op& loop, ValueId condition) {
  const Function& function = builder.function();
  std::optional<ValueId> position;
  for (Values pending{condition}; !pending.empty();) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (const Op* op = producer(function, value); op && op->regions.empty()) {
      extend(pending, op->operands);
    } else if (!function[value].constant && std::exchange(position, value).value_or(value) != value) {
      return false;
    }
  }
  const std::optional<Counter> counter = position ? counter_of(builder, loop, *position) : std::nullopt;
  return counter && counter->step == 1;
}

}  // namespace

std::optional<std::int64_t> final_count(const Builder& builder, const Op& loop, std::size_t result,
                                        std::int64_t trips) {
  const Op& test = renormalize::test_of(builder.function(), loop);
  if (!counts_one_by_one(builder, loop, test.operands[0])) return std::nullopt;
  const ValueId passed = test.operands[result + 1];
  const Region& region = loop.regions[0];
  const std::size_t carry = std::ranges::find(region.arguments, passed) - region.arguments.begin();
  if (carry < region.arguments.size() && trips > 0 && builder.type_of(passed) == Type::scalar(DType::I64)) {
    if (const std::optional<std::int64_t> constant = builder.known_int(region.yields[carry])) return constant;
  }
  const std::optional<Counter> counter = counter_of(builder, loop, passed);
  std::int64_t last = 0;
  if (!counter || __builtin_mul_overflow(counter->step, trips, &last) ||
      __builtin_add_overflow(last, counter->first, &last))
    return std::nullopt;
  return last;
}

}  // namespace msc::specialize
