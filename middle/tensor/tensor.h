// A concrete tensor: dense, row-major, and cheap to copy because copies share storage.
// It is a value: storage is written only through mutable_data(), which first unshares it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "middle/tensor/type.h"

namespace msc::ir {

// A counted block of bytes. Compiled code reads and makes these, so the layout is plain.
struct Storage {
  std::int64_t references;
  std::int64_t capacity;              // In bytes.
  void* data;                         // Null while the bytes are only on a device.
  void (*release)(Storage*);          // Called when the last reference goes.
  void (*fetch)(Storage*) = nullptr;  // Sets `data`, if that is null. Throws OpError.

  void* on_host() {
    if (!data) [[unlikely]]
      fetch(this);
    return data;
  }
};

// One reference to at least `bytes` bytes, aligned to 64. Throws OpError (MemoryError).
Storage* allocate_storage(std::size_t bytes, bool zeroed = false);

class Tensor {
 public:
  Tensor() = default;
  Tensor(const Tensor& other) : storage_(other.storage_), layout_(other.layout_) {
    if (storage_) ++storage_->references;
  }
  Tensor(Tensor&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)), layout_(other.layout_) {}
  Tensor& operator=(Tensor other) noexcept {
    std::swap(storage_, other.storage_);
    layout_ = other.layout_;
    return *this;
  }
  ~Tensor() {
    if (storage_ && --storage_->references == 0) storage_->release(storage_);
  }

  // These throw OpError (MemoryError) for a size that the machine cannot hold.
  static Tensor uninitialized(DType dtype, Shape shape);
  static Tensor zeros(DType dtype, Shape shape);
  static Tensor of_int(DType dtype, std::int64_t value);  // Rank 0, converted as `cast` converts.
  static Tensor of_float(DType dtype, double value);
  // With storage for `spare` times its size more, so that it can grow in place.
  static Tensor with_room(DType dtype, Shape shape, std::size_t spare);
  static Tensor adopt(DType dtype, Shape shape, Storage* storage);  // Takes over one reference.

  explicit operator bool() const { return storage_ != nullptr; }
  DType dtype() const { return layout_.dtype; }
  Shape shape() const { return {layout_.shape, layout_.rank}; }
  std::size_t rank() const { return layout_.rank; }
  std::int64_t count() const {
    std::uint64_t count = 1;
    for (const std::int64_t extent : shape()) count *= extent;
    return static_cast<std::int64_t>(count);
  }
  std::size_t bytes() const { return count() * size_of(dtype()); }
  bool is_shared() const { return storage_->references > 1; }
  const Type* type() const;
  Storage* storage() const { return storage_; }

  template <class T = std::byte>
  const T* data() const {
    return static_cast<const T*>(storage_->on_host());
  }
  template <class T = std::byte>
  T* mutable_data() {
    if (is_shared()) unshare();
    return static_cast<T*>(storage_->on_host());
  }

  // One element by flat index, converted: of a complex one, the real part.
  double float_at(std::int64_t index) const;
  std::int64_t int_at(std::int64_t index) const;

  Tensor reshaped(Shape shape) const;  // Shares the storage.
  Tensor cast(DType dtype) const;      // Converts each element as element.h says.
  Tensor parts() const;                // Of a complex tensor: a vector of each real part and its imaginary part.
  bool same_bits(const Tensor& other) const;

 private:
  struct Layout {
    DType dtype = DType::F32;
    std::uint8_t rank = 0;
    std::int64_t shape[kMaxRank] = {};
  };

  void unshare();

  Storage* storage_ = nullptr;
  Layout layout_;
};

}  // namespace msc::ir
