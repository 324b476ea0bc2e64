#include "middle/specialize/budget.h"

#include "frontend/python/staging.h"

namespace msc::specialize {
namespace {

// In comparisons.
constexpr std::size_t kAllowance = 1'000'000;
constexpr std::size_t kEarnedByOp = 200;
constexpr std::size_t kCostOfOp = 6;

}  // namespace

void Budget::charge_discarded(std::size_t ops) { spent_ += kCostOfOp * ops; }

void Budget::note_size(std::size_t ops) { size_ = std::max(size_, ops); }

void Budget::check() const {
  if (spent_ > kAllowance + kEarnedByOp * size_) py::escape("its paths leave objects in too many different states");
}

}  // namespace msc::specialize
