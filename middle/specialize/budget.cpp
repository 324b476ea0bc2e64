#include "middle/specialize/budget.h"

#include "frontend/python/staging.h"

namespace msc::specialize {
namespace {

// In comparisons.
constexpr std::size_t kAllowance = 1'000'000;
constexpr std::size_t kEarnedByOp = 100;
constexpr std::size_t kCostOfOp = 8;

constexpr int kMostHalvings = 4;

}  // namespace

void Budget::charge_discarded(std::size_t ops) { spent_ += kCostOfOp * ops; }

void Budget::note_size(std::size_t ops) { size_ = std::max(size_, ops); }

bool Budget::is_spent() const { return spent_ > (kAllowance >> halvings_) + kEarnedByOp * size_; }

void Budget::check() const {
  if (is_spent()) py::escape("its paths leave objects in too many different states");
}

void Budget::renew() {
  if (is_spent()) halvings_ = std::min(halvings_ + 2, kMostHalvings);
  spent_ = size_ = 0;
}

}  // namespace msc::specialize
