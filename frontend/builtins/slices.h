// Indices and slices, resolved against the length of a sequence.
#pragma once

#include <optional>

#include "frontend/builtins/natives.h"

namespace msc::builtins {

struct Stride {
  std::int64_t start;
  std::int64_t stop;
  std::int64_t step;
  std::size_t count;

  std::size_t at(std::size_t index) const {
    return static_cast<std::size_t>(start + static_cast<std::int64_t>(index) * step);
  }
};

Stride resolve(const Slice& slice, std::size_t length);

// A bound such as the `start` of `find`: negative counts from the end, and it is clamped to 0..length.
std::size_t clamp_bound(const Value& bound, std::size_t length, std::size_t otherwise);

// An index as an int, known or Unknown. Raises the TypeError of a sequence called `type`.
Value sequence_index(const Value& index, std::string_view type);

// Raises IndexError as "`what` out of range".
std::size_t position_of(const Value& index, std::size_t length, std::string_view what);
// The item at an Unknown index, with the same error.
Value pick(const Value& index, std::span<const Value> items, std::string_view what);

// The right operand of `sequence * count`, or nothing if it is not an integer. Negative counts are 0.
std::optional<std::int64_t> repeat_count(const Value& count);
bool repeats_at_run_time(const Value& count);

}  // namespace msc::builtins
