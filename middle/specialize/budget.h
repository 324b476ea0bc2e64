// Bounds the work of all the attempts at one specialization, so that a function which cannot be compiled is given up
// within a second or so. Work is counted and not timed, so a program compiles on every machine or on none.
#pragma once

#include <cstddef>

namespace msc::specialize {

class Budget {
 public:
  // Each of these escapes once the budget is spent.
  void charge_join(std::size_t nodes);
  void charge_restart();

  // A larger program earns more.
  void note_size(std::size_t ops);
  bool is_spent() const;

 private:
  std::size_t spent_ = 0;
  std::size_t size_ = 0;
};

}  // namespace msc::specialize
