// Lets a program update Parameters in place, without losing them if it fails.
#pragma once

namespace msc::ir {

// A Host may also be a Donor. It holds other references to some arguments, which the results will replace.
class Donor {
 public:
  virtual ~Donor() = default;

  // Drops those references. A program may call this once it can fail only for want of memory, and then only in an
  // allocation that every run of it makes alike.
  virtual void donate() noexcept = 0;
};

}  // namespace msc::ir
