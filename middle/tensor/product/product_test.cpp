// The reference executor calls this product too, so the oracle here is a plain triple loop.
#include "middle/tensor/product/product.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "support/isa.h"
#include "support/threads.h"

namespace msc::ir {
namespace {

using Index = std::int64_t;

// Two batch axes, then m, n and k.
using Sizes = std::array<Index, 5>;

// Bits 0 to 2 transpose a, b and c, bit 3 pads a and b with gaps, and bit 4 shares b along the batch.
constexpr int kLayouts = 32;
enum class Addend : std::uint8_t { None, Row, InPlace };

template <class T>
struct Problem {
  Problem(const Sizes& sizes, int layout, Addend kind) : kind(kind) {
    const auto [outer, inner, m, n, k] = sizes;
    const Index gap = (layout & 8) != 0 ? 2 : 1, b_size = (layout & 16) != 0 ? 0 : gap * k * n;
    const auto strides = [&](int bit, Index rows, Index columns, Index step) {
      return (layout & bit) != 0 ? std::array{step, step * rows} : std::array{step * columns, step};
    };
    const auto in_a = strides(1, m, k, gap), in_b = strides(2, k, n, gap), in_c = strides(4, m, n, 1);
    axes = {{{outer, inner * gap * m * k, inner * b_size, 0, inner * m * n},
             {inner, gap * m * k, b_size, 0, m * n},
             {m, in_a[0], 0, 0, in_c[0]},
             {n, 0, in_b[1], 1, in_c[1]},
             {k, in_a[1], in_b[0], 0, 0}}};
    if (kind == Addend::InPlace)
      for (ProductAxis& axis : axes) axis.addend = axis.c;
    a.resize(outer * inner * gap * m * k);
    b.resize(outer * inner * gap * k * n);
    row.resize(n);
    c.resize(outer * inner * m * n + 1);  // The last element must stay as it is.
  }

  template <class Draw>
  void fill(Draw draw) {
    for (std::vector<T>* elements : {&a, &b, &row, &c}) std::ranges::generate(*elements, draw);
  }

  std::vector<T> by_product() const {
    std::vector<T> result = c;
    const T* addend = kind == Addend::None ? nullptr : kind == Addend::Row ? row.data() : result.data();
    if constexpr (sizeof(T) == 4) {
      product_f32(axes.data(), 5, a.data(), b.data(), addend, result.data());
    } else {
      product_f64(axes.data(), 5, a.data(), b.data(), addend, result.data());
    }
    return result;
  }

  std::vector<T> by_loops() const {
    std::vector<T> result = c;
    const auto& [outer, batch, m, n, k] = axes;
    for (Index h = 0; h < outer.extent * batch.extent; ++h) {
      for (Index i = 0; i < m.extent; ++i) {
        for (Index j = 0; j < n.extent; ++j) {
          T& sum = result[h * batch.c + i * m.c + j * n.c];
          if (kind != Addend::InPlace) sum = kind == Addend::Row ? row[j] : 0;
          for (Index l = 0; l < k.extent; ++l)
            sum += a[h * batch.a + i * m.a + l * k.a] * b[h * batch.b + l * k.b + j * n.b];
        }
      }
    }
    return result;
  }

  Addend kind;
  std::array<ProductAxis, 5> axes;
  std::vector<T> a, b, row, c;
};

// Small whole numbers add up exactly in any order.
template <class T>
void check_against_loops(const Sizes& sizes, int layout, Addend addend, std::mt19937& random) {
  Problem<T> problem(sizes, layout, addend);
  problem.fill([&] { return static_cast<T>(random() % 9) - 4; });
  const std::vector<T> expected = problem.by_loops();
  const Isa best = host_isa();
  for (int isa = 0; isa <= static_cast<int>(best); ++isa) {
    set_isa(static_cast<Isa>(isa));
    INFO(sizes[0], " x ", sizes[1], " of m=", sizes[2], " n=", sizes[3], " k=", sizes[4], ", layout ", layout, ", isa ",
         isa);
    CHECK(problem.by_product() == expected);
  }
}

// Each takes another way through the product: dots, one dot, streaming, cuts along k, packing, cuts among threads.
constexpr Sizes kLarge[] = {{1, 1, 3, 70, 300},    {1, 1, 1, 1, 70'001}, {1, 1, 2, 300, 400}, {1, 1, 9, 11, 9000},
                            {1, 1, 130, 290, 410}, {1, 2, 90, 200, 50},  {3, 301, 5, 16, 9},  {1, 1, 700, 1, 130}};

}  // namespace

TEST_CASE_TEMPLATE("products of any small shape and layout agree with a triple loop", T, float, double) {
  constexpr Index kExtents[] = {0, 1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 32, 33, 48, 64, 65, 80};
  std::mt19937 random(1);  // NOLINT(cert-msc*)
  const auto extent = [&] { return kExtents[random() % std::size(kExtents)]; };
  for (int i = 0; i < 1500; ++i) {
    const Sizes sizes{1 + i % 5 / 4, 1 + i % 7 / 5 * 2, extent(), extent(), extent()};
    check_against_loops<T>(sizes, i % kLayouts, static_cast<Addend>(i % 3), random);
  }
}

TEST_CASE_TEMPLATE("large products agree with a triple loop", T, float, double) {
  const int threads = thread_count();
  set_thread_count(3);
  std::mt19937 random(2);  // NOLINT(cert-msc*)
  for (const Sizes& sizes : kLarge)
    for (const int layout : {0, 1, 2, 7, 8, 16})
      check_against_loops<T>(sizes, layout, static_cast<Addend>(random() % 3), random);
  set_thread_count(threads);
}

TEST_CASE("a product's rounding does not depend on the number of threads") {
  const int threads = thread_count();
  std::mt19937 random(3);  // NOLINT(cert-msc*)
  for (const Sizes& sizes : kLarge) {
    Problem<float> problem(sizes, 0, Addend::Row);
    problem.fill([&] { return std::generate_canonical<float, 24>(random); });
    set_thread_count(1);
    const std::vector<float> alone = problem.by_product();
    set_thread_count(5);
    CHECK(problem.by_product() == alone);
  }
  set_thread_count(threads);
}

}  // namespace msc::ir
