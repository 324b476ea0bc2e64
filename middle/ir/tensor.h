// A concrete tensor: dense, row-major, and cheap to copy because copies share storage.
// It is a value: storage is written only through mutable_data(), which first unshares it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "middle/ir/type.h"

namespace msc::ir {

// A counted block of bytes. Compiled code reads and makes these, so the layout is plain.
struct Storage {
  std::int64_t references;
  std::int64_t capacity;  // In bytes.
  void* data;
  void (*release)(Storage*);  // Called when the last reference goes.
};

class Tensor {
 public:
  Tensor() = default;
  Tensor(const Tensor& other);
  Tensor(Tensor&& other) noexcept;
  Tensor& operator=(Tensor other) noexcept;
  ~Tensor();

  // These throw OpError (MemoryError) for a size that the machine cannot hold.
  static Tensor uninitialized(DType dtype, Shape shape);
  static Tensor zeros(DType dtype, Shape shape);
  static Tensor of_int(DType dtype, std::int64_t value);  // Rank 0, converted as `cast` converts.
  static Tensor of_float(DType dtype, double value);
  static Tensor adopt(DType dtype, Shape shape, Storage* storage);  // Takes over one reference.

  explicit operator bool() const { return storage_ != nullptr; }
  DType dtype() const { return dtype_; }
  Shape shape() const { return {shape_, rank_}; }
  std::size_t rank() const { return rank_; }
  std::int64_t count() const;
  std::size_t bytes() const;
  const Type* type() const;
  Storage* storage() const { return storage_; }

  template <class T = std::byte>
  const T* data() const {
    return static_cast<const T*>(storage_->data);
  }
  template <class T = std::byte>
  T* mutable_data() {
    if (storage_->references > 1) unshare();
    return static_cast<T*>(storage_->data);
  }

  // One element by flat index, converted.
  double float_at(std::int64_t index) const;
  std::int64_t int_at(std::int64_t index) const;

  Tensor reshaped(Shape shape) const;  // Shares the storage.
  bool same_bits(const Tensor& other) const;

 private:
  void unshare();

  Storage* storage_ = nullptr;
  DType dtype_ = DType::F32;
  std::uint8_t rank_ = 0;
  std::int64_t shape_[kMaxRank] = {};
};

}  // namespace msc::ir
