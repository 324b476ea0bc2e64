// Marks a read that only finds where a value is to be stored, and so shows the program nothing.
#pragma once

#include <utility>

namespace msc::py {

class Placing {
 public:
  Placing() = default;
  Placing(const Placing&) = delete;
  Placing& operator=(const Placing&) = delete;
  ~Placing() { is_active_ = was_active_; }

  static bool is_active() { return is_active_; }

 private:
  static inline bool is_active_ = false;
  bool was_active_ = std::exchange(is_active_, true);
};

}  // namespace msc::py
