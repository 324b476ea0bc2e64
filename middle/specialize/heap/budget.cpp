#include "middle/specialize/heap/budget.h"

#include "frontend/objects/staging.h"

namespace msc::specialize {
namespace {

// In comparisons.
constexpr std::size_t kAllowance = 1'000'000;
constexpr std::size_t kEarnedByOp = 100;
constexpr std::size_t kCostOfOp = 8;

constexpr std::size_t kMostSplits = 768;
constexpr std::size_t kOpsForASplit = 32;
constexpr int kMostHalvings = 4;

}  // namespace

void Budget::charge_discarded(std::size_t ops) { spent_ += kCostOfOp * ops; }

void Budget::note_size(std::size_t ops) { size_ = std::max(size_, ops); }

void Budget::check() const {
  if (spent_ > (kAllowance + kEarnedByOp * size_) >> halvings_)
    py::escape("its paths leave objects in too many different states");
}

void Budget::check_splits(std::size_t splits, std::size_t ops) {
  if (splits > (kMostSplits >> halvings_) + ops / kOpsForASplit) spent_ = SIZE_MAX / 2;
  check();
}

void Budget::renew_after_failure() {
  if (spent_ > kAllowance / 4 >> halvings_) halvings_ = std::min(halvings_ + 2, kMostHalvings);
  renew();
}

}  // namespace msc::specialize
