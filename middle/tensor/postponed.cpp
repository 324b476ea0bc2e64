#include "middle/tensor/postponed.h"

namespace msc::ir {
namespace {

struct PostponedStorage : Storage {
  std::function<void(std::byte*)> fill;
  Tensor bytes;
};

void release_postponed(Storage* storage) { delete static_cast<PostponedStorage*>(storage); }

void fetch_postponed(Storage* base) {
  auto& storage = *static_cast<PostponedStorage*>(base);
  storage.bytes = Tensor::uninitialized(DType::U8, {&storage.capacity, 1});
  storage.fill(storage.bytes.mutable_data());
  storage.data = storage.bytes.mutable_data();
  storage.fill = nullptr;
}

}  // namespace

Tensor postponed(DType dtype, Shape shape, std::function<void(std::byte*)> fill) {
  const auto bytes = static_cast<std::int64_t>(count_of(shape) * size_of(dtype));
  const Storage header{1, bytes, nullptr, release_postponed, fetch_postponed};
  return Tensor::adopt(dtype, shape, new PostponedStorage{header, std::move(fill)});
}

}  // namespace msc::ir
