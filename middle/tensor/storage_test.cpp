#include "middle/tensor/storage.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "middle/tensor/error.h"
#include "middle/tensor/tensor.h"

namespace msc::ir {
namespace {

constexpr std::int64_t kMiB = 1 << 20;

Tensor of_bytes(std::int64_t count) { return Tensor::adopt(DType::U8, Extents{count}, allocate_recurring(count)); }

bool is_filled_with(const Tensor& tensor, std::uint8_t byte) {
  return std::ranges::count(std::span(tensor.data<std::uint8_t>(), tensor.bytes()), byte) == tensor.count();
}

}  // namespace

TEST_CASE("host code's temporaries, and a single huge one of compiled code, go back to the system") {
  const std::size_t idle = pool_statistics().idle_bytes;
  of_bytes(1024 * kMiB);
  for (int i = 0; i < 5; ++i) Tensor::uninitialized(DType::U8, Extents{kMiB});
  CHECK(pool_statistics().idle_bytes <= idle);
}

TEST_CASE("a steady program allocates nothing, however much it uses") {
  const auto step = [] {
    std::vector<Tensor> tape{of_bytes(100 * kMiB), of_bytes(100 * kMiB), of_bytes(5000)};
    for (int i = 0; i < 50'000; ++i) tape.push_back(of_bytes(i % 2 == 0 ? 8 : 300));
  };
  for (int i = 0; i < 5; ++i) step();
  const std::int64_t misses = pool_statistics().misses;
  for (int i = 0; i < 3; ++i) step();
  CHECK(pool_statistics().misses == misses);

  // What it kept is given back before the pool takes more.
  CHECK(pool_statistics().idle_bytes >= 200 * kMiB);
  const Tensor other = of_bytes(7 * kMiB);
  CHECK(pool_statistics().idle_bytes == 0);
}

TEST_CASE("a growing array leaves little behind") {
  Tensor array;
  for (std::int64_t bytes = 8 * kMiB; bytes < 16 * kMiB; bytes += 100'000) array = of_bytes(bytes);
  CHECK(pool_statistics().idle_bytes <= 32 * kMiB);
}

TEST_CASE("the memory of small tensors serves another size once they are gone") {
  const auto fill_slabs = [](std::int64_t bytes, std::size_t count) {
    std::vector<Tensor> tensors(count);
    std::ranges::generate(tensors, [&] { return of_bytes(bytes); });
  };
  for (int i = 0; i < 5; ++i) fill_slabs(4096, 8000);
  const std::int64_t misses = pool_statistics().misses;
  fill_slabs(2048, 3000);
  CHECK(pool_statistics().misses <= misses + 2);  // Of its eight slabs.
}

TEST_CASE("blocks are aligned, never overlap, and are cleared on request") {
  std::mt19937 random(1);  // NOLINT(cert-msc*)
  std::vector<Tensor> live(3000);
  int faults = 0;
  for (int round = 0; round < 60'000; ++round) {
    const std::size_t slot = random() % live.size();
    const auto mark = static_cast<std::uint8_t>(slot | 1);
    if (live[slot] && !is_filled_with(live[slot], mark)) ++faults;
    live[slot] = {};
    if (round / 10'000 % 2 == 1) continue;  // So that slabs drain.
    live[slot] = Tensor::zeros(DType::U8, Extents{static_cast<std::int64_t>(random() % (2U << random() % 14))});
    if (!is_filled_with(live[slot], 0) || reinterpret_cast<std::uintptr_t>(live[slot].data()) % 64 != 0) ++faults;
    std::fill_n(live[slot].mutable_data<std::uint8_t>(), live[slot].count(), mark);
  }
  CHECK(faults == 0);
}

TEST_CASE("a size that would overflow when it is rounded up is an error") {
  CHECK_THROWS_AS(allocate_storage(SIZE_MAX), OpError);
}

}  // namespace msc::ir
