// Random tensor programs with branches, loops and tapes. MSC_RANDOM_PROGRAMS=FIRST,LAST runs other seeds.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "backend/cpu/differential_test.h"

namespace msc::cpu {
namespace {

using enum ir::Opcode;
using ir::Type;
using ir::Values;

// Values stay small integers, so any order of summation gives the same bits.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  ir::Module generate() {
    dtype_ = pick({DType::F32, DType::F32, DType::F32, DType::F64, DType::I32, DType::I64});
    const bool is_large = below(6) == 0, is_symbolic = below(3) == 0;
    Extents shape;
    for (std::int64_t rank = 1 + below(is_large ? 2 : 4); rank > 0; --rank)
      shape.push_back(is_large ? pick({37, 64, 300, 513}) : pick({1, 2, 2, 3, 4, 5, 6, 8, 16, 19}));
    return build([&](ir::Builder& b) {
      b_ = &b;
      Extents declared = shape;
      if (is_symbolic) declared[below(std::ssize(shape))] = ir::kSymbolic;
      for (int i = 0; i < 2; ++i) {
        pool_.push_back(argument(b, dtype_, declared));
        arguments.push_back(random_tensor(dtype_, shape, random_));
      }
      one_ = argument(b, DType::I64, {});
      arguments.push_back(Tensor::of_int(DType::I64, 1));
      extend(4 + below(20), 2);
      return Values{pool_.back(), any(), any()};
    });
  }

  Tensors arguments;

 private:
  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_() % limit); }
  template <class T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(std::ssize(options))];
  }
  ValueId any() { return pool_[below(2) == 0 ? below(std::ssize(pool_)) : std::ssize(pool_) - 1 - below(2)]; }
  const Type* type(ValueId x) const { return b_->type_of(x); }
  ValueId number(std::int64_t value) { return b_->constant(Tensor::of_int(dtype_, value)); }
  ValueId bounded(ValueId x) { return b_->apply(Min, {b_->apply(Max, {x, number(-5)}), number(5)}); }
  ValueId apply(ir::Opcode code, Values operands, const Values& rest, const ir::Attributes& attributes = {}) {
    operands.insert(operands.end(), rest.begin(), rest.end());
    return b_->apply(code, operands, attributes);
  }

  // Another value of the same shape.
  ValueId like(ValueId x) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      const ValueId y = any();
      const Values from = b_->dims(y), to = b_->dims(x);
      const auto stretches = [&](ValueId a, ValueId b) { return a == b || b_->known_int(a) == 1; };
      if (from.empty() || std::ranges::equal(from, to, stretches)) return apply(Broadcast, {y}, to);
    }
    return x;
  }

  ValueId elementwise(ValueId x) {
    const ValueId y = like(x);
    switch (below(4)) {
      case 0: return b_->apply(Select, {b_->apply(Lt, {x, y}), y, b_->apply(Neg, {x})});
      case 1: return b_->apply(Mod, {b_->apply(Add, {x, y}), number(4)});
      default: return bounded(b_->apply(pick({Add, Sub, Mul}), {x, y}));
    }
  }

  ValueId reduce(ValueId x) {
    ir::Attributes axes;
    for (std::size_t axis = 0; axis < type(x)->rank(); ++axis)
      if (below(2) == 0) axes.ints.push_back(static_cast<std::int64_t>(axis));
    return b_->apply(Mod, {b_->apply(pick({Sum, Sum, ReduceMax, ReduceMin}), {x}, axes), number(7)});
  }

  ValueId window(ValueId x) {
    Values starts, extents = b_->dims(x);
    ir::Attributes steps;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
      const std::int64_t length = type(x)->shape[axis];
      const std::int64_t step = length < 2 ? 1 : pick({1, 1, 1, 2, 3, -1, -2});
      const std::int64_t start = length < 2 ? 0 : step > 0 ? below(2) : length - 1;
      if (length >= 2) extents[axis] = b_->index(1 + (step > 0 ? length - 1 - start : -start) / step);
      starts.push_back(start == 1 && below(2) == 0 ? one_ : b_->index(start));
      steps.ints.push_back(step);
    }
    Values both = starts;
    both.insert(both.end(), extents.begin(), extents.end());
    const ValueId part = apply(Slice, {x}, both, steps);
    return below(2) == 0 ? part : apply(pick({Update, AddAt}), {like(x), elementwise(part)}, starts, steps);
  }

  ValueId rearrange(ValueId x) {
    Values extents = b_->dims(x);
    const std::int64_t axis = below(std::ssize(extents)), length = type(x)->shape[axis];
    const bool is_small = std::abs(type(x)->count()) < 4096 && extents.size() < 5;
    switch (below(8)) {
      case 0:
        if (axis == 0) return x;
        extents[axis - 1] = b_->apply(Mul, {extents[axis - 1], extents[axis]});
        extents.erase(extents.begin() + axis);
        return apply(Reshape, {x}, extents);
      case 1: {
        const std::int64_t factor = length > 0 && length % 2 == 0 ? 2 : 1;
        if (extents.size() >= 5) return x;
        extents[axis] = b_->apply(FloorDiv, {extents[axis], b_->index(factor)});
        extents.insert(extents.begin() + axis + below(2), b_->index(factor));
        return apply(Reshape, {x}, extents);
      }
      case 2: return is_small ? b_->apply(Concat, {x, below(2) == 0 ? like(x) : window(x)}, {{axis}}) : x;
      case 3: {
        if (length < 3 || !is_small) return x;
        const std::int64_t step = 1 + below(2);
        const ValueId windows = b_->apply(Unfold, {x}, {{axis, 2 + below(2), step, 1}});
        return below(2) == 0 ? windows
                             : bounded(b_->apply(Fold, {elementwise(windows), extents[axis]}, {{axis, step, 1}}));
      }
      case 4: {
        const ValueId position = b_->apply(Sub, {one_, b_->index(type(x)->shape[0] < 2 ? 1 : below(2))});
        const ValueId row = b_->apply(Gather, {x, position});
        return below(2) == 0 ? row : b_->apply(pick({Scatter, ScatterAdd}), {like(x), position, row});
      }
      case 5: {
        Values line(extents.size(), b_->index(1));
        line[axis] = extents[axis];
        const ValueId positions = apply(Broadcast, {apply(Reshape, {b_->apply(Iota, {extents[axis]})}, line)}, extents);
        return b_->apply(Mod, {b_->apply(Add, {x, b_->apply(Cast, {positions}, {.dtype = dtype_})}), number(3)});
      }
      default: {
        std::vector<std::int64_t> order(extents.size());
        std::iota(order.begin(), order.end(), 0);
        std::swap(order[axis], order[below(std::ssize(order))]);
        return b_->apply(Transpose, {x}, {order});
      }
    }
  }

  ValueId multiply(ValueId x) {
    if (type(x)->rank() < 2 || std::ranges::max(type(x)->shape) > 600) return x;
    std::vector<std::int64_t> order(type(x)->rank());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order.back(), order[order.size() - 2]);
    const ValueId y = b_->apply(Transpose, {like(x)}, {order});
    ValueId product = below(2) == 0 ? b_->apply(MatMul, {x, y}) : b_->apply(MatMul, {y, x});
    if (below(3) == 0) product = b_->apply(Transpose, {product}, {order});
    if (below(2) == 0) product = b_->apply(Add, {product, like(product)});
    return b_->apply(Mod, {product, number(5)});
  }

  // A value of x's shape that a region computes.
  ValueId nested(ValueId x, int depth) {
    const std::size_t outer = pool_.size();
    pool_.push_back(x);
    extend(below(5), depth - 1);
    const ValueId result = below(4) == 0 ? like(x) : elementwise(x);
    pool_.resize(outer);
    return result;
  }

  Values append(ir::Opcode code, Values operands, const std::vector<const Type*>& types,
                std::vector<ir::Region> regions = {}) {
    return b_->function()[b_->append(code, std::move(operands), types, {}, std::move(regions))].results;
  }

  ValueId branch(ValueId x, int depth) {
    std::vector<ir::Region> arms;
    Extents shape(type(x)->shape);
    if (shape.size() > 0 && below(3) == 0) shape[0] = ir::kSymbolic;
    for (int arm = 0; arm < 2; ++arm) {
      b_->open();
      arms.push_back(b_->close({nested(x, depth)}));
    }
    return append(If, {b_->apply(Eq, {one_, b_->index(below(2))})}, {Type::tensor(dtype_, shape)}, std::move(arms))[0];
  }

  // The first loop pushes each carry, and the second pops it.
  ValueId there_and_back(ValueId x, int depth) {
    const std::vector types{Type::scalar(DType::I64), type(x), Type::stack(type(x))};
    Values state{b_->index(0), x, b_->undef(types[2])};
    const ValueId trips = b_->apply(Add, {one_, b_->index(pick({-1, 0, 2, 9}))});
    for (const bool pushes : {true, false}) {
      b_->open();
      Values carry;
      for (const Type* carried : types) carry.push_back(b_->add_argument(carried));
      append(Test, {b_->apply(Lt, {carry[0], trips}), b_->index(0), carry[1], carry[2]}, {});
      if (pushes) {
        carry[2] = append(Push, {carry[2], carry[1]}, {types[2]})[0];
        carry[1] = nested(carry[1], depth);
      } else {
        const Values popped = append(Pop, {carry[2]}, {types[2], types[1]});
        carry = {carry[0], bounded(b_->apply(Sub, {carry[1], popped[1]})), popped[0]};
      }
      carry[0] = b_->apply(Add, {carry[0], b_->index(1)});
      state = append(Loop, state, types, {b_->close(carry)});
    }
    return state[1];
  }

  ValueId step(ValueId x, int depth) {
    const std::int64_t choice = below(16);
    if (choice == 0 && depth > 0) return branch(x, depth);
    if (choice == 1 && depth > 0) return there_and_back(x, depth);
    if (choice < 7 || type(x)->rank() == 0) return elementwise(x);
    if (choice < 10) return reduce(x);
    return choice < 11 ? multiply(x) : choice < 13 ? window(x) : rearrange(x);
  }

  void extend(std::int64_t steps, int depth) {
    while (steps-- > 0) {
      const std::size_t size = pool_.size();
      const ir::Builder::Mark mark = b_->mark();
      try {
        pool_.push_back(step(any(), depth));
      } catch (const ir::OpError&) {
        b_->rewind(mark);
        pool_.resize(size);
      }
    }
  }

  std::mt19937 random_;
  ir::Builder* b_ = nullptr;
  DType dtype_{};
  Values pool_;
  ValueId one_{};
};

}  // namespace

TEST_CASE("random programs agree with the reference") {
  unsigned first = 0, last = 150;
  if (const char* range = std::getenv("MSC_RANDOM_PROGRAMS")) std::sscanf(range, "%u,%u", &first, &last);
  const Isa best = host_isa();
  for (unsigned seed = first; seed <= last; ++seed) {
    CAPTURE(seed);
    set_isa(std::min(best, static_cast<Isa>(seed % 4)));
    Generator generator(seed);
    const ir::Module module = generator.generate();
    // Of several operations that fail, fusion may report any.
    if (run(*load_reference(module), generator.arguments).error.empty()) check_agreement(module, {generator.arguments});
  }
  set_isa(best);
}

}  // namespace msc::cpu
