// Appends one vector to another.
#pragma once

#include <vector>

namespace msc {

template <class T>
void extend(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace msc
