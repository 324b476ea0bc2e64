// What Sizes proves, and that everything it proves is true of the values that evaluation gives.
#include "middle/ops/sizes.h"

#include <doctest/doctest.h>

#include <random>

#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"

namespace msc::ir {
namespace {

using enum Opcode;

constexpr std::int64_t kMin = Range().least, kMax = Range().most;

// Appends operations exactly as they are given, where a Builder would simplify them.
struct Program {
  ValueId parameter(const Type* type) { return f.body.arguments.emplace_back(new_argument(f, type)); }
  ValueId integer() { return parameter(Type::scalar(DType::I64)); }
  ValueId tensor(const Extents& shape) { return parameter(Type::tensor(DType::I64, shape)); }
  ValueId index(std::int64_t number) { return new_index(f, number); }
  ValueId dim(ValueId x, std::int64_t axis = 0) { return apply(Dim, {x}, {axis}); }

  ValueId apply(Opcode code, Values operands, std::vector<std::int64_t> ints = {}) {
    const Attributes attributes{.ints = std::move(ints)};
    const Type* type = infer(f, code, operands, attributes);
    return f[f.body.ops.emplace_back(new_op(f, code, std::move(operands), {type}, attributes))].results[0];
  }

  bool traps(Opcode code, Values operands, std::vector<std::int64_t> ints = {}) {
    return may_trap(f[f[apply(code, std::move(operands), std::move(ints))].op], sizes);
  }
  bool equal(ValueId a, ValueId b) { return sizes.equal(sizes.scalar(a), sizes.scalar(b)); }
  bool at_most(ValueId a, ValueId b) { return sizes.at_most(sizes.scalar(a), sizes.scalar(b)); }

  Function f;
  Sizes sizes{f};
};

TEST_CASE_FIXTURE(Program, "extents are traced through the rows' rules") {
  const ValueId x = tensor({kSymbolic, kSymbolic}), y = tensor({kSymbolic, 3});
  const ValueId product = apply(MatMul, {apply(Transpose, {apply(Neg, {x})}, {1, 0}), y});
  CHECK(sizes.shape(product) == SizeIds{sizes.shape(x)[1], sizes.constant(3)});
  CHECK(sizes.scalar(dim(product)) == sizes.shape(x)[1]);
  CHECK(equal(dim(apply(Concat, {y, y}, {0})), apply(Mul, {dim(y), index(2)})));
  CHECK(equal(dim(apply(Unfold, {y}, {0, 3, 1, 1}), 1), apply(Sub, {dim(y), index(2)})));
  CHECK_FALSE(equal(dim(x), dim(y)));
}

TEST_CASE_FIXTURE(Program, "arithmetic that may wrap proves nothing") {
  const ValueId i = integer(), n = dim(tensor({kSymbolic})), of_empty = dim(tensor({kSymbolic, 0}));
  CHECK_FALSE(at_most(i, apply(Add, {i, index(1)})));
  CHECK_FALSE(at_most(of_empty, apply(Add, {of_empty, index(1)})));
  CHECK(at_most(i, apply(AddExact, {i, index(1)})));
  CHECK(at_most(n, apply(Add, {n, index(1)})));
  CHECK(traps(AddExact, {i, index(1)}));
  CHECK_FALSE(traps(SubExact, {of_empty, index(1)}));
}

TEST_CASE_FIXTURE(Program, "bounds that are not numbers prove windows in range") {
  const ValueId x = tensor({kSymbolic}), n = dim(x), i = integer(), zero = index(0), one = index(1);
  const auto count = [&](ValueId start, ValueId stop) { return apply(Max, {apply(Sub, {stop, start}), zero}); };
  const ValueId second = apply(Min, {one, n}), last = apply(Max, {apply(Sub, {n, one}), zero});
  CHECK_FALSE(traps(Slice, {x, second, apply(Sub, {n, second})}, {1}));  // x[1:]
  CHECK_FALSE(traps(Slice, {x, second, count(second, last)}, {1}));      // x[1:-1]
  CHECK(traps(Slice, {x, second, n}, {1}));
  CHECK(traps(Slice, {x, last, one}, {1}));  // x may be empty.

  const ValueId longer = apply(Concat, {x, tensor({1})}, {0});
  CHECK_FALSE(traps(Slice, {longer, apply(Mod, {i, dim(longer)}), one}, {1}));
  CHECK(traps(Slice, {x, apply(Mod, {i, dim(longer)}), one}, {1}));
}

TEST_CASE_FIXTURE(Program, "a division traps unless its divisor has no zero") {
  const ValueId x = tensor({2, 2}), two = index(2), i = integer();
  const ValueId twos = apply(Broadcast, {two, index(4)});
  CHECK_FALSE(traps(FloorDiv, {x, apply(Reshape, {twos, two, two})}));
  CHECK_FALSE(traps(Mod, {i, apply(Max, {i, two})}));
  CHECK(traps(Mod, {i, apply(Min, {i, two})}));
  CHECK(traps(FloorDiv, {x, x}));
}

TEST_CASE_FIXTURE(Program, "a reshape is safe only if it keeps its factors") {
  const ValueId x = tensor({kSymbolic, 6, kSymbolic}), i = integer();
  CHECK_FALSE(traps(Reshape, {x, dim(x, 2), index(2), dim(x), index(3)}));
  CHECK(traps(Reshape, {x, dim(x), index(6), dim(x)}));
  CHECK(traps(Reshape, {apply(Iota, {apply(Mul, {i, index(4)})}), i, index(4)}));  // 4 * i may wrap.
}

TEST_CASE_FIXTURE(Program, "a count takes more axes than a tensor has, as a kernel's shape may") {
  CHECK(sizes.known(sizes.count(SizeIds(kMaxRank + 2, sizes.constant(2)))) == 1024);
}

TEST_CASE_FIXTURE(Program, "a chain of any length is traced") {
  const ValueId first = tensor({kSymbolic});
  ValueId x = first, i = dim(first);
  constexpr std::int64_t kLength = 100'000;
  for (std::int64_t k = 0; k < kLength; ++k) {
    x = apply(Neg, {x});
    i = apply(Add, {i, index(1)});
  }
  CHECK(equal(i, apply(Add, {dim(x), index(kLength)})));
}

// Each operation is evaluated as it is made, on one set of arguments. One that traps is not used further.
class RandomProgram : public Program {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {
    for (int i = 0; i < 2; ++i) keep(integer(), Tensor::of_int(DType::I64, number()));
    for (int i = 0; i < 2; ++i) keep(tensor({kSymbolic}), Tensor::zeros(DType::I64, Extents{below(7)}));
    keep(tensor({kSymbolic, kSymbolic}), Tensor::zeros(DType::I64, Extents{below(4), below(4)}));
    keep(tensor({kSymbolic, 0}), Tensor::zeros(DType::I64, Extents{std::int64_t{1} << 53, 0}));
    for (const ValueId x : Values(tensors_)) run(Dim, {x}, {0});
  }

  void add_scalar() {
    constexpr Opcode kCodes[] = {Add, Sub, Mul, AddExact, SubExact, MulExact, Min, Max, Min, Max, FloorDiv, Mod};
    const ValueId a = scalar(), b = scalar();
    if (below(8) > 0) return run(kCodes[below(std::size(kCodes))], {a, b});
    const ValueId condition = parameter(Type::scalar(DType::Bool));
    values_[condition] = Tensor::of_int(DType::Bool, below(2));
    run(Select, {condition, a, b});
  }

  void add_tensor() {
    const ValueId x = any(tensors_), y = any(tensors_);
    const std::int64_t rank = std::ssize(f.type_of(x)->shape), axis = below(rank);
    if (values_[x].shape()[0] > kLargest || values_[y].shape()[0] > kLargest) return;
    const auto with_scalars = [&](Values operands, std::int64_t count, bool are_extents) {
      while (count-- > 0) operands.push_back(are_extents ? extent() : scalar());
      return operands;
    };
    const std::vector<std::int64_t> steps(rank, below(2) == 0 ? 1 : 2 * below(3) - 3);
    switch (below(11)) {
      case 0: return run(Iota, {extent()});
      case 1: return run(Broadcast, with_scalars({x}, rank, true));
      case 2: return run(Reshape, with_scalars({x}, 1 + below(2), true));
      case 3: return run(Slice, with_scalars(with_scalars({x}, rank, false), rank, true), steps);
      case 4: return run(Update, with_scalars({x, y}, rank, false), steps);
      case 5: return run(Concat, {x, y}, {axis});
      case 6: return run(Add, {x, y});
      case 7: return run(ReduceMax, {x}, {axis});
      case 8: return rank < 3 ? run(Unfold, {x}, {axis, 1 + below(2), 1 + below(2), 1 + below(2)}) : void();
      case 9: return run(Fold, {x, extent()}, {0, 1 + below(2), 1});
      default: return run(Dim, {x}, {axis});
    }
  }

  void check_facts() {
    std::vector<std::pair<SizeId, std::int64_t>> seen;
    for (const ValueId value : scalars_) seen.emplace_back(sizes.scalar(value), values_[value].int_at(0));
    for (const ValueId value : tensors_)
      for (std::size_t axis = 0; axis < values_[value].rank(); ++axis)
        seen.emplace_back(sizes.shape(value)[axis], values_[value].shape()[axis]);
    for (const auto& [a, x] : seen) {
      REQUIRE((sizes.range(a).least <= x && x <= sizes.range(a).most));
      for (const auto& [b, y] : seen)
        if (x > y && sizes.at_most(a, b)) FAIL("proved ", x, " <= ", y);
    }
  }

  int proven_safe = 0;
  int trapped = 0;

 private:
  static constexpr std::int64_t kLargest = 64;  // Of an extent that is allocated.

  std::int64_t below(std::int64_t count) { return static_cast<std::int64_t>(random_() % count); }
  ValueId any(const Values& values) { return values[below(std::ssize(values))]; }

  std::int64_t number() {
    constexpr std::int64_t kEdges[] = {kMin, kMin + 1, kMax, kMax - 1, kMax / 2 + 1, std::int64_t{1} << 32};
    return below(5) == 0 ? kEdges[below(std::size(kEdges))] : below(7) - 2;
  }

  ValueId scalar() { return below(3) == 0 ? index(number()) : any(scalars_); }
  Tensor value_of(ValueId value) { return f[value].constant ? f[value].constant : values_[value]; }

  ValueId extent() {
    const ValueId value = scalar();
    return value_of(value).int_at(0) <= kLargest ? value : extent();
  }

  void keep(ValueId value, Tensor tensor) {
    (tensor.rank() == 0 ? scalars_ : tensors_).push_back(value);
    values_[value] = std::move(tensor);
  }

  void run(Opcode code, const Values& operands, const std::vector<std::int64_t>& ints = {}) {
    std::optional<ValueId> result;
    bool is_safe = false;
    try {
      result = apply(code, operands, ints);
      is_safe = !may_trap(f[f[*result].op], sizes);
      std::vector<Tensor> tensors;
      for (const ValueId operand : operands) tensors.push_back(value_of(operand));
      keep(*result, evaluate(code, tensors, {.ints = ints}));
      proven_safe += is_safe && primitive(code).is(kMayTrap) ? 1 : 0;
    } catch (const OpError& error) {
      trapped += result ? 1 : 0;
      REQUIRE_MESSAGE(!is_safe, name_of(code), ": ", error.message);
    }
  }

  std::mt19937_64 random_;
  Values scalars_;
  Values tensors_;
  std::unordered_map<ValueId, Tensor> values_;
};

TEST_CASE("what Sizes proves of random programs is true when they run") {
  int proven_safe = 0, trapped = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    RandomProgram program(seed);
    for (int i = 0; i < 20; ++i) {
      program.add_scalar();
      program.add_tensor();
    }
    program.check_facts();
    proven_safe += program.proven_safe;
    trapped += program.trapped;
  }
  CHECK(proven_safe > 1000);
  CHECK(trapped > 1000);
}

}  // namespace
}  // namespace msc::ir
