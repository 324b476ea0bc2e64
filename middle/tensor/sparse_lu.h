// LU factors of a sparse square matrix, by Gilbert and Peierls' method, in an order that limits their fill.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace msc::ir {

class SparseLu {
 public:
  using Indices = std::span<const std::int64_t>;

  // For the matrix that has entries at these places, which are in range and may repeat.
  SparseLu(std::int64_t order, Indices rows, Indices columns);
  bool has_pattern(std::int64_t order, Indices rows, Indices columns) const;

  void factor(std::span<const double> entries);  // A number for each place.
  bool has_factored(std::span<const double> entries) const;
  std::size_t size() const { return entries_.size() + lower_.values.size() + upper_.values.size(); }
  // Replaces `b` by the solution, which is NaN if the matrix is singular.
  void solve(std::span<double> b, bool is_transposed) const;

 private:
  // A triangle without its diagonal, by columns.
  struct Triangle {
    std::vector<std::int64_t> starts;
    std::vector<std::int32_t> rows;
    std::vector<double> values;
  };
  struct Workspace;

  void find_reach(std::int32_t row, std::int32_t step, Workspace& work) const;
  bool eliminate(std::int32_t step, Workspace& work);

  std::vector<std::int64_t> rows_;
  std::vector<std::int64_t> columns_;
  std::vector<std::int64_t> column_starts_;  // In `places_by_column_`.
  std::vector<std::int64_t> places_by_column_;
  std::vector<std::int32_t> column_of_step_;

  std::vector<double> entries_;
  bool is_factored_ = false;
  bool is_singular_ = false;
  std::vector<std::int32_t> step_of_row_;
  Triangle lower_;
  Triangle upper_;
  std::vector<double> pivots_;
};

}  // namespace msc::ir
