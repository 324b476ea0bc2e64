#include "middle/tensor/postponed.h"

#include <algorithm>
#include <numeric>

#include "middle/tensor/strided.h"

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

void Window::operator()(std::byte* out) const {
  View view = View::dense(base.shape());
  view.offset = std::inner_product(starts.begin(), starts.end(), view.strides.begin(), std::int64_t{0});
  read_view(base, view, extents, out);
}

const Window* unread_window(const Tensor& tensor) {
  if (tensor.storage()->fetch != fetch_postponed) return nullptr;
  const auto* window = static_cast<const PostponedStorage*>(tensor.storage())->fill.target<Window>();
  return window && std::ranges::equal(window->extents, tensor.shape()) ? window : nullptr;
}

}  // namespace msc::ir
