#include "middle/sparsity/colouring.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace msc::sparsity {
namespace {

using Colours = std::vector<std::int32_t>;

// The pattern with only the rows whose mark is `kept`.
Pattern some_rows(const Pattern& pattern, const std::vector<bool>& marks, bool kept) {
  Pattern part{pattern.columns};
  for (std::int64_t i = 0; i < pattern.rows(); ++i) {
    if (marks[i] == kept) part.indices.insert(part.indices.end(), pattern.row(i).begin(), pattern.row(i).end());
    part.starts.push_back(std::ssize(part.indices));
  }
  return part;
}

Pattern transposed(const Pattern& pattern) {
  Pattern result{pattern.rows(), std::vector<std::int64_t>(pattern.columns + 1), Colours(pattern.indices.size())};
  for (const std::int32_t column : pattern.indices) ++result.starts[column];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  for (auto row = static_cast<std::int32_t>(pattern.rows()); row-- > 0;)
    for (const std::int32_t column : pattern.row(row)) result.indices[--result.starts[column]] = row;
  return result;
}

// Gives each row in turn the first colour that none of its columns has yet.
Colours colour_rows(const Pattern& pattern) {
  constexpr int kWord = 64;
  std::vector<std::vector<std::uint64_t>> taken;  // A bit for each colour in each column, by words of colours.
  std::vector<std::size_t> first_open(pattern.columns);
  Colours colours(pattern.rows(), -1);
  for (std::int64_t row = 0; row < pattern.rows(); ++row) {
    const std::span columns = pattern.row(row);
    std::size_t word = 0;
    for (const std::int32_t column : columns) word = std::max(word, first_open[column]);
    for (; colours[row] < 0 && !columns.empty(); ++word) {
      if (word == taken.size()) taken.emplace_back(pattern.columns);
      std::uint64_t used = 0;
      for (const std::int32_t column : columns) used |= taken[word][column];
      const int bit = std::countr_one(used);
      if (bit == kWord) continue;
      colours[row] = static_cast<std::int32_t>(word * kWord + bit);
      for (const std::int32_t column : columns)
        if (~(taken[word][column] |= std::uint64_t{1} << bit) == 0 && first_open[column] == word) ++first_open[column];
    }
  }
  return colours;
}

// The longest rows go to reverse passes, as many as make the least work. The passes are counted by their lower bounds:
// the longest row that is left, and the longest column of those that are taken.
std::vector<bool> rows_to_reverse(const Pattern& pattern) {
  constexpr std::int64_t kReverseCost = 2;  // In forward passes. The sweep that they share costs as much again.
  const auto length = [&](std::int64_t row) { return std::ssize(pattern.row(row)); };
  std::vector<std::int32_t> order(pattern.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), length);

  std::vector<std::int64_t> heights(pattern.columns);
  std::int64_t highest = 0;
  std::int64_t least_cost = order.empty() ? 0 : length(order[0]);
  std::size_t best = 0;
  for (std::size_t count = 1; count <= order.size(); ++count) {
    for (const std::int32_t column : pattern.row(order[count - 1])) highest = std::max(highest, ++heights[column]);
    const std::int64_t cost = (count < order.size() ? length(order[count]) : 0) + kReverseCost * (highest + 1);
    if (cost < least_cost) std::tie(least_cost, best) = std::pair(cost, count);
  }
  std::vector<bool> is_reversed(pattern.rows());
  for (const std::int32_t row : std::span(order).first(best)) is_reversed[row] = true;
  return is_reversed;
}

template <class Number>
ir::Tensor vector_of(const std::vector<Number>& numbers) {
  const ir::DType dtype = sizeof(Number) == sizeof(std::int32_t) ? ir::DType::I32 : ir::DType::I64;
  ir::Tensor tensor = ir::Tensor::uninitialized(dtype, ir::Extents{std::ssize(numbers)});
  std::ranges::copy(numbers, tensor.mutable_data<Number>());
  return tensor;
}

Colours palette_of(const Colours& colours) {
  Colours palette(colours.empty() ? 0 : std::ranges::max(colours) + 1);
  std::iota(palette.begin(), palette.end(), 0);
  return palette;
}

}  // namespace

Plan plan_passes(const Pattern& pattern, Passes allowed) {
  const std::vector<bool> is_reversed =
      allowed == Passes::Any ? rows_to_reverse(pattern) : std::vector(pattern.rows(), allowed == Passes::Reverse);
  const Colours of_columns = colour_rows(transposed(some_rows(pattern, is_reversed, false)));
  const Colours of_rows = colour_rows(some_rows(pattern, is_reversed, true));
  const Colours forward = palette_of(of_columns);

  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> places;
  for (std::int64_t row = 0; row < pattern.rows(); ++row) {
    for (const std::int32_t column : pattern.row(row)) {
      rows.push_back(row);
      places.push_back(is_reversed[row] ? std::ssize(forward) * pattern.rows() + of_rows[row] * pattern.columns + column
                                        : of_columns[column] * pattern.rows() + row);
    }
  }
  return {vector_of(pattern.starts).cast(ir::DType::I32),
          vector_of(pattern.indices),
          vector_of(of_columns),
          vector_of(of_rows),
          vector_of(forward),
          vector_of(palette_of(of_rows)),
          vector_of(rows),
          vector_of(places)};
}

}  // namespace msc::sparsity
