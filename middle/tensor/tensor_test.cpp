#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "middle/tensor/element.h"
#include "middle/tensor/error.h"
#include "middle/tensor/strided.h"
#include "middle/tensor/tensor.h"
#include "support/threads.h"

namespace msc::ir {

TEST_CASE("a symbolic axis admits any extent") {
  const Type* fixed = Type::tensor(DType::F32, Extents{2, 3});
  const Type* open = Type::tensor(DType::F32, Extents{kSymbolic, 3});
  CHECK(open->text() == "float32[?,3]");
  CHECK(admits(open, fixed));
  CHECK_FALSE(admits(fixed, open));
  CHECK(join(fixed, Type::tensor(DType::F32, Extents{4, 3})) == open);
  CHECK(join(Type::stack(fixed), Type::stack(open)) == Type::stack(open));
  CHECK(join(fixed, Type::scalar(DType::F32)) == nullptr);
}

TEST_CASE("a write does not show in a copy") {
  Tensor first = Tensor::zeros(DType::I32, Extents{3});
  const Tensor second = first;
  first.mutable_data<std::int32_t>()[1] = 7;
  CHECK(first.int_at(1) == 7);
  CHECK(second.int_at(1) == 0);
  CHECK(reinterpret_cast<std::uintptr_t>(first.data()) % 64 == 0);
}

TEST_CASE("a size that the machine cannot hold is an error") {
  CHECK_THROWS_AS(Tensor::zeros(DType::F32, Extents{1 << 22, 1 << 22}), OpError);
  CHECK_THROWS_AS(Tensor::zeros(DType::F32, Extents{1 << 30, 1 << 30, 1 << 30}), OpError);
  CHECK_THROWS_AS(Tensor::zeros(DType::F32, Extents{-2}), OpError);
}

TEST_CASE("threads share a large transfer, unless they could write one element") {
  set_thread_count(4);
  constexpr std::int64_t kRows = 701, kColumns = 1003;
  Tensor numbers = Tensor::uninitialized(DType::I64, Extents{kRows, kColumns});
  std::iota(numbers.mutable_data<std::int64_t>(), numbers.mutable_data<std::int64_t>() + numbers.count(), 0);
  const Tensor turned = read_view(numbers, {kColumns - 1, {-1, kColumns}}, Extents{kColumns, kRows});
  Tensor totals = Tensor::zeros(DType::I64, Extents{kColumns});
  add_to_view(totals, {0, {0, 1}}, numbers);
  int wrong = 0;
  for (std::int64_t j = 0; j < kColumns; ++j) {
    for (std::int64_t i = 0; i < kRows; ++i)
      if (turned.int_at((kColumns - 1 - j) * kRows + i) != i * kColumns + j) ++wrong;
    if (totals.int_at(j) != kRows * j + kColumns * kRows * (kRows - 1) / 2) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("every 16-bit float survives widening") {
  int changed = 0;
  for (std::uint32_t pattern = 0; pattern < 0x10000; ++pattern) {
    const auto bits = static_cast<std::uint16_t>(pattern);
    const float half = to_float(Half{bits});
    const float bfloat = to_float(BFloat{bits});
    if (!std::isnan(half) && to_half(half).bits != bits) ++changed;
    if (!std::isnan(bfloat) && to_bfloat(bfloat).bits != bits) ++changed;
  }
  CHECK(changed == 0);
}

TEST_CASE("float16 rounds to even") {
  CHECK(to_float(to_half(2049)) == 2048);
  CHECK(to_float(to_half(2051)) == 2052);
  CHECK(to_float(to_half(65519)) == 65504);
  CHECK(std::isinf(to_float(to_half(65520))));
  CHECK(to_half(0x1p-25).bits == 0);
  CHECK(to_half(0x1.1p-25).bits == 1);
}

TEST_CASE("casts to integers truncate and wrap") {
  CHECK(Tensor::of_float(DType::I32, -1.7).int_at(0) == -1);
  CHECK(Tensor::of_float(DType::U8, 300).int_at(0) == 44);
  CHECK(Tensor::of_float(DType::I32, NAN).int_at(0) == INT32_MIN);
  CHECK(Tensor::of_float(DType::U64, 1e19).float_at(0) == 1e19);
  CHECK(Tensor::of_int(DType::I8, -3).cast(DType::F16).cast(DType::U8).int_at(0) == 253);
}

}  // namespace msc::ir
