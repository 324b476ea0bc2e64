// Bounds the work that a specialization throws away, so that a function which cannot be compiled is given up within a
// second or so. Work is counted and not timed, so a program compiles on every machine or on none.
#pragma once

#include <cstddef>

namespace msc::specialize {

class Budget {
 public:
  void charge_comparison() { ++spent_; }  // Of two objects in a join.
  void charge_discarded(std::size_t ops);
  // A larger program earns a larger budget.
  void note_size(std::size_t ops);
  // Escapes if the budget is spent.
  void check() const;
  // Also escapes if the IR is mostly arms for combinations of Choices, few of which will ever run.
  void check_splits(std::size_t splits, std::size_t ops);
  // Refills the budget, for another attempt or another call. After a costly failure there is less to spend.
  void renew() { spent_ = size_ = 0; }
  void renew_after_failure();

 private:
  std::size_t spent_ = 0;
  std::size_t size_ = 0;
  int halvings_ = 0;
};

}  // namespace msc::specialize
