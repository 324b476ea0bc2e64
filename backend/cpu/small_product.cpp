#include "backend/cpu/small_product.h"

#include <algorithm>
#include <bit>

#include "backend/cpu/elements.h"
#include "backend/cpu/lanes.h"
#include "backend/cpu/math.h"
#include "support/isa.h"

namespace msc::cpu {
namespace {

using Index = std::int64_t;

constexpr Index kMostWork = 128 << 10;  // Multiply-adds.
constexpr Index kMostHeight = 8;
constexpr Index kLeastSums = 8;  // With fewer independent sums, the multipliers would stand idle.

struct Operand {
  std::optional<ir::ValueId> tensor;  // None for the result.
  ir::SizeId offset;
  Index m, n, k;  // Strides.
};

struct Problem {
  Index m, n, k;
  Operand a, b, c;
  std::optional<Operand> addend;
};

std::optional<Problem> describe(const fuse::Kernel& kernel, const ir::Sizes& sizes) {
  if (kernel.axes.size() != 3) return std::nullopt;
  bool is_static = true;
  const auto number = [&](ir::SizeId size) {
    is_static &= sizes.known(size).has_value();
    return sizes.known(size).value_or(0);
  };
  const auto operand = [&](std::optional<ir::ValueId> tensor, const fuse::IndexMap& map) {
    return Operand{tensor, map.offset, number(map.strides[0]), number(map.strides[1]), number(map.strides[2])};
  };
  const fuse::Product& product = *kernel.product;
  Problem p{number(kernel.axes[0]),
            number(kernel.axes[1]),
            number(kernel.axes[2]),
            operand(product.a.tensor, product.a.map),
            operand(product.b.tensor, product.b.map),
            operand({}, product.c)};
  if (product.addend) p.addend = operand(product.addend->tensor, product.addend->map);
  const Index work = ir::count_of(ir::Extents{p.m, p.n, p.k});
  if (!is_static || work <= 0 || work > kMostWork) return std::nullopt;

  if (p.c.n != 1 || p.n == 1) {
    std::swap(p.m, p.n);
    std::swap(p.a, p.b);
    for (Operand* each : {&p.a, &p.b, &p.c}) std::swap(each->m, each->n);
    if (p.addend) std::swap(p.addend->m, p.addend->n);
  }
  const bool runs_along_n = p.n > 1 && p.c.n == 1 && p.b.n == 1 && (!p.addend || p.addend->n == 1);
  return runs_along_n ? std::optional(p) : std::nullopt;
}

class TileWriter {
 public:
  TileWriter(const Problem& problem, Scalar element, const ir::Sizes& sizes)
      : p_(problem),
        type_(element, static_cast<int>(std::min<Index>(native_lanes(Type(element).scalar_bytes()),
                                                        std::bit_ceil(static_cast<std::uint64_t>(problem.n))))),
        code_(sizes) {}

  KernelFunction run() && {
    const bool is_roomy = host_isa() == Isa::Avx512;
    const Index vectors = (p_.n + type_.lanes - 1) / type_.lanes;
    const Index height = even_share(p_.m, is_roomy || vectors == 1 ? kMostHeight : kMostHeight / 2);
    const Index width = even_share(vectors, std::min<Index>((is_roomy ? 24 : 12) / height, is_roomy ? 4 : 3));
    for_each_part(p_.n, width * type_.lanes, [&](const Value& column, Index columns) {
      for_each_part(p_.m, height, [&](const Value& row, Index rows) { write_tile(row, rows, column, columns); });
    });
    return std::move(code_).finish();
  }

 private:
  static Index even_share(Index total, Index most) {
    const Index parts = (total + most - 1) / most;
    return (total + parts - 1) / parts;
  }

  void for_each_part(Index total, Index size, FunctionRef<void(const Value&, Index)> write) {
    const Index whole = total / size * size;
    code_.loop(index(0), index(whole), size, {}, [&](const Value& first, const Values& /*carried*/) {
      write(first, size);
      return Values();
    });
    if (whole < total) write(index(whole), total - whole);
  }

  Value moved(const Value& pointer, const Value& elements) { return code_.advance(pointer, type_.scalar, elements); }

  Value corner(const Operand& operand, const Value& row, const Value& column) {
    const Value data =
        moved(operand.tensor ? code_.input(*operand.tensor) : code_.result(0), code_.size(operand.offset));
    return moved(data, code_.add(code_.mul(row, index(operand.m)), code_.mul(column, index(operand.n))));
  }

  // A tile with few sums keeps several sets of them, which take turns along k.
  void write_tile(const Value& row, Index height, const Value& column, Index columns) {
    const Index lanes = type_.lanes, width = (columns + lanes - 1) / lanes, size = height * width;
    Index sets = 1;
    while (2 * sets * size <= kLeastSums && p_.k % (2 * sets) == 0) sets *= 2;
    const Mask edge = columns % lanes == 0 ? Mask() : Mask(first_lanes(code_, index(columns % lanes), type_.lanes));
    const auto mask_of = [&](Index j) { return j + 1 == width ? edge : Mask(); };
    const auto vector_at = [&](const Value& first, Index offset, Index j) {
      return Strided{moved(first, index(offset + j * lanes)), index(1)};
    };

    const Value a = corner(p_.a, row, column), b = corner(p_.b, row, column);
    const auto steps = [&](const Value& k, Values sums) {
      const Value a_now = moved(a, code_.mul(k, index(p_.a.k))), b_now = moved(b, code_.mul(k, index(p_.b.k)));
      for (Index set = 0; set < sets; ++set) {
        Values right;
        for (Index j = 0; j < width; ++j)
          right.push_back(load_lanes(code_, type_, vector_at(b_now, set * p_.b.k, j), mask_of(j)));
        for (Index i = 0; i < height; ++i) {
          const Value left = code_.load(type_.scalar, moved(a_now, index(i * p_.a.m + set * p_.a.k)));
          const Value lefts = code_.splat(left, type_.lanes);
          for (Index j = 0; j < width; ++j) {
            Value& sum = sums[set * size + i * width + j];
            sum = code_.intrinsic("fmuladd", {lefts, right[j], sum});
          }
        }
      }
      return sums;
    };
    const Values sums = code_.loop(index(0), index(p_.k), sets, Values(sets * size, real(type_, 0)), steps);

    const Value c = corner(p_.c, row, column), addend = p_.addend ? corner(*p_.addend, row, column) : Value();
    for (Index i = 0; i < height; ++i) {
      for (Index j = 0; j < width; ++j) {
        Value total = sums[i * width + j];
        for (Index set = 1; set < sets; ++set) total = code_.binary("fadd", total, sums[set * size + i * width + j]);
        if (p_.addend)
          total =
              code_.binary("fadd", total, load_lanes(code_, type_, vector_at(addend, i * p_.addend->m, j), mask_of(j)));
        store_lanes(code_, total, vector_at(c, i * p_.c.m, j), mask_of(j));
      }
    }
  }

  const Problem& p_;
  Type type_;
  KernelCode code_;
};

}  // namespace

std::optional<KernelFunction> emit_small_product(const fuse::Kernel& kernel, const ir::Sizes& sizes) {
  const std::optional<Problem> problem = describe(kernel, sizes);
  if (!problem) return std::nullopt;
  return TileWriter(*problem, memory_type(kernel.results[0].dtype), sizes).run();
}

}  // namespace msc::cpu
