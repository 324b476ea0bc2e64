// Python's buffer protocol, for natives that only read: a large array is written or compressed with no copy.
#pragma once

#include <any>

#include "frontend/builtins/strings.h"

namespace msc::builtins {

// The bytes of another object. That object's method `__buffer__` makes it.
class Buffer : public Object {
 public:
  Buffer(std::string_view view, std::any owner)
      : Object(Kind::Other, types.object), view(view), owner_(std::move(owner)) {}

  const std::string_view view;

 private:
  std::any owner_;  // Keeps the bytes alive and unchanged.
};

// Of bytes, or of an object that has `__buffer__` or `__bytes__`.
Ref<Buffer> buffer_of(const Value& value);
std::vector<Ref<Buffer>> buffers_of(const Value& iterable);

}  // namespace msc::builtins
