#include "middle/tensor/sparse_lu.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>
#include <utility>

namespace msc::ir {
namespace {

using Indices = SparseLu::Indices;
using Vertices = std::vector<std::int32_t>;

constexpr std::int32_t kNone = -1;
constexpr std::int64_t kNarrowBand = 16;
// The diagonal, for which the order was chosen, is the pivot unless it is so much smaller than the largest candidate.
constexpr double kPivotThreshold = 0.1;

// A counting sort: `starts` gets where each key's positions begin in the result.
std::vector<std::int64_t> positions_by_key(Indices keys, std::int64_t count, std::vector<std::int64_t>& starts) {
  starts.assign(count + 1, 0);
  for (const std::int64_t key : keys) ++starts[key];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::int64_t> positions(keys.size());
  for (std::int64_t i = std::ssize(keys); i-- > 0;) positions[--starts[keys[i]]] = i;
  return positions;
}

// George's nested dissection of the graph of a + a.T: the middle level of a breadth-first search cuts each connected
// part in two, and is eliminated after both halves.
class Dissection {
 public:
  Dissection(std::int64_t order, Indices rows, Indices columns) : level_(order, kNone), is_placed_(order) {
    std::vector<std::int64_t> ends(rows.begin(), rows.end());
    ends.insert(ends.end(), columns.begin(), columns.end());
    for (const std::int64_t end : positions_by_key(ends, order, starts_))
      neighbours_.push_back(static_cast<std::int32_t>(ends[(end + rows.size()) % ends.size()]));
  }

  Vertices order() {
    const auto count = static_cast<std::int32_t>(level_.size());
    // A vertex that meets most others would leave a search only two levels.
    const double crowded = 10 * std::sqrt(count) + 4.0 * static_cast<double>(neighbours_.size()) / count;
    for (std::int32_t vertex = 0; vertex < count; ++vertex)
      if (static_cast<double>(neighbours_of(vertex).size()) > crowded) place(vertex);
    for (std::int32_t vertex = 0; vertex < count; ++vertex)
      while (!is_placed_[vertex]) cut(search(search(vertex).back()));
    std::ranges::reverse(placed_);
    return std::move(placed_);
  }

 private:
  std::span<const std::int32_t> neighbours_of(std::int32_t vertex) const {
    return std::span(neighbours_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

  void place(std::int32_t vertex) {
    is_placed_[vertex] = true;
    placed_.push_back(vertex);
  }

  // The connected part around `root`, by level.
  const Vertices& search(std::int32_t root) {
    for (const std::int32_t vertex : part_) level_[vertex] = kNone;
    part_.assign(1, root);
    level_[root] = 0;
    for (std::size_t next = 0; next < part_.size(); ++next) {
      for (const std::int32_t neighbour : neighbours_of(part_[next])) {
        if (is_placed_[neighbour] || level_[neighbour] != kNone) continue;
        level_[neighbour] = level_[part_[next]] + 1;
        part_.push_back(neighbour);
      }
    }
    return part_;
  }

  void cut(const Vertices& part) {
    constexpr std::size_t kSmall = 8;
    const std::int32_t deepest = level_[part.back()];
    const std::int32_t middle = std::min(level_[part[part.size() / 2]], deepest - 1);
    const auto is_beyond = [&](std::int32_t vertex) { return level_[vertex] > middle; };
    const bool is_whole = part.size() <= kSmall || deepest < 2;
    for (const std::int32_t vertex : part)
      if (is_whole || (level_[vertex] == middle && std::ranges::any_of(neighbours_of(vertex), is_beyond)))
        place(vertex);
  }

  std::vector<std::int64_t> starts_;
  Vertices neighbours_;
  Vertices level_;
  std::vector<bool> is_placed_;
  Vertices part_;
  Vertices placed_;  // The last to be eliminated comes first.
};

Vertices elimination_order(std::int64_t order, Indices rows, Indices columns) {
  const auto is_near = [](std::int64_t row, std::int64_t column) { return std::abs(row - column) <= kNarrowBand; };
  if (!std::ranges::equal(rows, columns, is_near)) return Dissection(order, rows, columns).order();
  Vertices natural(order);
  std::iota(natural.begin(), natural.end(), 0);
  return natural;
}

}  // namespace

struct SparseLu::Workspace {
  std::vector<double> column;  // Zero outside `reach`.
  Vertices seen_at;            // The last step at which each row was reached.
  Vertices reach;              // The rows in which the column may be nonzero, each before those that change it.
  std::vector<std::pair<std::int32_t, std::int64_t>> path;  // Rows, and how far their columns have been searched.
};

SparseLu::SparseLu(std::int64_t order, Indices rows, Indices columns)
    : rows_(rows.begin(), rows.end()),
      columns_(columns.begin(), columns.end()),
      places_by_column_(positions_by_key(columns, order, column_starts_)),
      column_of_step_(elimination_order(order, rows, columns)) {}

bool SparseLu::has_pattern(std::int64_t order, Indices rows, Indices columns) const {
  return order == std::ssize(column_of_step_) && std::ranges::equal(rows, rows_) &&
         std::ranges::equal(columns, columns_);
}

// A depth-first search through the columns of L so far.
void SparseLu::find_reach(std::int32_t row, std::int32_t step, Workspace& work) const {
  const auto visit = [&](std::int32_t reached) {
    if (std::exchange(work.seen_at[reached], step) == step) return;
    if (step_of_row_[reached] == kNone) return work.reach.push_back(reached);
    work.path.emplace_back(reached, lower_.starts[step_of_row_[reached]]);
  };
  visit(row);
  while (!work.path.empty()) {
    auto& [from, next] = work.path.back();
    const std::int64_t end = lower_.starts[step_of_row_[from] + 1];
    while (next < end && work.seen_at[lower_.rows[next]] == step) ++next;
    if (next < end) {
      visit(lower_.rows[next]);
    } else {
      work.reach.push_back(from);
      work.path.pop_back();
    }
  }
}

// Adds a column to each factor. False if it has no pivot.
bool SparseLu::eliminate(std::int32_t step, Workspace& work) {
  const std::int32_t column = column_of_step_[step];
  std::vector<double>& x = work.column;
  work.reach.clear();
  for (std::int64_t i = column_starts_[column]; i < column_starts_[column + 1]; ++i) {
    const std::int64_t place = places_by_column_[i];
    find_reach(static_cast<std::int32_t>(rows_[place]), step, work);
    x[rows_[place]] += entries_[place];
  }
  std::int32_t pivot = kNone;
  for (const std::int32_t row : work.reach | std::views::reverse) {
    const std::int32_t earlier = step_of_row_[row];
    if (earlier == kNone) {
      if (pivot == kNone || std::abs(x[row]) > std::abs(x[pivot])) pivot = row;
      continue;
    }
    const double value = std::exchange(x[row], 0);
    upper_.rows.push_back(earlier);
    upper_.values.push_back(value);
    for (std::int64_t i = lower_.starts[earlier]; i < lower_.starts[earlier + 1]; ++i)
      x[lower_.rows[i]] -= lower_.values[i] * value;
  }
  if (pivot == kNone || x[pivot] == 0) return false;
  if (step_of_row_[column] == kNone && std::abs(x[column]) > kPivotThreshold * std::abs(x[pivot])) pivot = column;
  step_of_row_[pivot] = step;
  pivots_.push_back(std::exchange(x[pivot], 0));
  for (const std::int32_t row : work.reach) {
    if (step_of_row_[row] != kNone) continue;
    lower_.rows.push_back(row);
    lower_.values.push_back(std::exchange(x[row], 0) / pivots_.back());
  }
  for (Triangle* triangle : {&lower_, &upper_}) triangle->starts.push_back(std::ssize(triangle->rows));
  return true;
}

bool SparseLu::has_factored(std::span<const double> entries) const {
  return is_factored_ && std::ranges::equal(entries, entries_);
}

void SparseLu::factor(std::span<const double> entries) {
  is_factored_ = is_singular_ = false;
  entries_.assign(entries.begin(), entries.end());
  const std::size_t order = column_of_step_.size();
  step_of_row_.assign(order, kNone);
  pivots_.clear();
  for (Triangle* triangle : {&lower_, &upper_}) {
    triangle->starts.assign(1, 0);
    triangle->rows.clear();
    triangle->values.clear();
  }
  Workspace work{.column = std::vector<double>(order), .seen_at = Vertices(order, kNone)};
  for (std::size_t step = 0; step < order && !is_singular_; ++step)
    is_singular_ = !eliminate(static_cast<std::int32_t>(step), work);
  for (std::int32_t& row : lower_.rows) row = step_of_row_[row];
  is_factored_ = true;
}

void SparseLu::solve(std::span<double> b, bool is_transposed) const {
  if (is_singular_) return std::fill(b.begin(), b.end(), std::numeric_limits<double>::quiet_NaN());
  const std::size_t order = b.size();
  std::vector<double> x(order);
  const auto subtract_column = [&](const Triangle& triangle, std::size_t step) {
    const double value = x[step];
    for (std::int64_t i = triangle.starts[step]; i < triangle.starts[step + 1]; ++i)
      x[triangle.rows[i]] -= triangle.values[i] * value;
  };
  const auto less_column = [&](const Triangle& triangle, std::size_t step, double value) {
    for (std::int64_t i = triangle.starts[step]; i < triangle.starts[step + 1]; ++i)
      value -= triangle.values[i] * x[triangle.rows[i]];
    return value;
  };
  if (is_transposed) {
    for (std::size_t step = 0; step < order; ++step)
      x[step] = less_column(upper_, step, b[column_of_step_[step]]) / pivots_[step];
    for (std::size_t step = order; step-- > 0;) x[step] = less_column(lower_, step, x[step]);
    for (std::size_t row = 0; row < order; ++row) b[row] = x[step_of_row_[row]];
    return;
  }
  for (std::size_t row = 0; row < order; ++row) x[step_of_row_[row]] = b[row];
  for (std::size_t step = 0; step < order; ++step) subtract_column(lower_, step);
  for (std::size_t step = order; step-- > 0;) {
    b[column_of_step_[step]] = x[step] /= pivots_[step];
    subtract_column(upper_, step);
  }
}

}  // namespace msc::ir
