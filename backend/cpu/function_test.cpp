#include <filesystem>
#include <fstream>

#include "backend/code_cache/code_cache.h"
#include "backend/cpu/differential_test.h"
#include "middle/tensor/storage.h"
#include "support/interrupt.h"
#include "support/threads.h"

namespace msc::cpu {
namespace {

using enum ir::Opcode;
using ir::Builder;
using ir::Type;
using ir::Values;

Tensor whole(std::int64_t value) { return Tensor::of_int(DType::I64, value); }

Tensor floats(Extents shape) {
  std::mt19937 random(ir::count_of(shape));
  return random_tensor(DType::F32, shape, random);
}

Values append(Builder& b, ir::Opcode code, Values operands, const std::vector<const Type*>& types,
              ir::Attributes attributes = {}, std::vector<ir::Region> regions = {}) {
  return b.function()[b.append(code, std::move(operands), types, std::move(attributes), std::move(regions))].results;
}

// f(x, n) = x if n == 0 else f(x, n - 1) + x
ir::Module recursive_sum(Extents shape) {
  return build([&](Builder& b) {
    const ValueId x = argument(b, DType::F32, shape), n = argument(b, DType::I64, {});
    b.open();
    const Values rest = append(b, Call, {x, b.apply(Sub, {n, b.index(1)})}, {b.type_of(x)}, {.name = "main"});
    ir::Region deeper = b.close({b.apply(Add, {rest[0], x})});
    return append(b, If, {b.apply(Eq, {n, b.index(0)})}, {b.type_of(x)}, {}, {std::move(deeper), {.yields = {x}}});
  });
}

ir::Module softmax_and_totals() {
  return build([](Builder& b) {
    const ValueId x = argument(b, DType::F32, {ir::kSymbolic, 300});
    const auto stretch = [&](ValueId row) { return b.apply(Broadcast, {row, b.dim(x, 0), b.dim(x, 1)}); };
    const ValueId e = b.apply(Exp, {b.apply(Sub, {x, stretch(b.apply(ReduceMax, {x}, {{1}}))})});
    const ValueId y = b.apply(Div, {e, stretch(b.apply(Sum, {e}, {{1}}))});
    return Values{y, b.apply(Sum, {y}, {{0}}), b.apply(Sum, {b.apply(Mul, {y, y})}, {{0, 1}})};
  });
}

}  // namespace

TEST_CASE("a failed check raises what the reference raises") {
  const auto with_integers = [](ir::Opcode code) {
    return build([&](Builder& b) {
      const ValueId x = argument(b, DType::I64, {});
      return Values{b.apply(code, {x, argument(b, DType::I64, {})})};
    });
  };
  for (const ir::Opcode code : {FloorDiv, Mod, AddExact, SubExact, MulExact})
    check_agreement(with_integers(code),
                    {{whole(7), whole(0)}, {whole(INT64_MAX), whole(2)}, {whole(INT64_MIN), whole(1)}});

  for (const ir::Opcode code : {Gather, Scatter, ScatterAdd}) {
    const auto indexed = [&](Builder& b) {
      Values operands{argument(b, DType::F32, {ir::kSymbolic, 5}), argument(b, DType::I64, {})};
      if (code != Gather) operands.push_back(b.constant(floats({5})));
      return Values{b.apply(code, operands)};
    };
    check_agreement(build(indexed),
                    {{floats({3, 5}), whole(2)}, {floats({3, 5}), whole(3)}, {floats({0, 5}), whole(-1)}});
  }

  const auto added = [](Builder& b) {
    const ValueId x = argument(b, DType::F32, {ir::kSymbolic});
    return Values{b.apply(ReduceMax, {b.apply(Add, {x, argument(b, DType::F32, {ir::kSymbolic})})}, {{0}})};
  };
  check_agreement(build(added), {{floats({9}), floats({9})}, {floats({9}), floats({8})}, {floats({0}), floats({0})}});

  const auto past_the_end = [](Builder& b) {
    return Values{b.apply(Slice, {argument(b, DType::F32, {3}), b.index(2), b.index(2)}, {{1}})};
  };
  check_agreement(build(past_the_end), {{floats({3})}});

  const auto checked = [](Builder& b) {
    const ValueId n = argument(b, DType::I64, {});
    append(b, Check, {b.apply(Lt, {n, b.index(3)}), n}, {}, {.name = "ValueError", .text = "too large"});
    return append(b, HostCall, {n}, {b.type_of(n)}, {{0}});
  };
  check_agreement(build(checked), {{whole(1)}, {whole(5)}});
}

TEST_CASE("a size that overflows is a MemoryError") {
  const auto square = [](Builder& b) {
    const ValueId n = argument(b, DType::I64, {});
    return Values{b.apply(Broadcast, {n, n, n})};
  };
  CHECK(run(*compile_fused(build(square)), {whole(std::int64_t{1} << 32)}).error.starts_with("MemoryError"));
}

TEST_CASE("recursion runs deep, and ends in a RecursionError if it has no end") {
  check_agreement(recursive_sum({}), {{floats({}), whole(100'000)}, {floats({}), whole(-1)}});
  check_agreement(recursive_sum({40}), {{floats({40}), whole(1000)}});
}

TEST_CASE("an interrupt stops compiled code, which then runs again") {
  const auto program = compile_fused(recursive_sum({40}));
  interrupt_flag = 1;
  CHECK(run(*program, {floats({40}), whole(5)}).error == "KeyboardInterrupt: ");
  CHECK(run(*program, {floats({40}), whole(5)}).error == "");
}

TEST_CASE("stacks are values, whatever they share") {
  for (const Extents& shape : {Extents{2}, Extents{9}}) {
    const auto body = [&](Builder& b) {
      const ValueId x = argument(b, DType::F32, shape);
      const Type *stack = Type::stack(b.type_of(x)), *open = Type::tensor(DType::F32, Extents{ir::kSymbolic});
      const ValueId base = append(b, Push, {b.undef(stack), x}, {stack})[0];
      const ValueId first = append(b, Push, {base, b.apply(Neg, {x})}, {stack})[0];
      const ValueId second = append(b, Push, {base, b.apply(Abs, {x})}, {Type::stack(open)})[0];
      const ValueId third = append(b, Push, {base, b.apply(Sign, {x})}, {stack})[0];
      Values tops;
      for (ValueId rest : {first, second, third}) {
        for (int i = 0; i < 3; ++i) {
          const Values popped = append(b, Pop, {rest}, {b.type_of(rest), b.type_of(rest)->element});
          rest = popped[0];
          tops.push_back(popped[1]);
        }
      }
      return tops;
    };
    check_agreement(build(body), {{floats(shape)}});
  }
}

TEST_CASE("products of many shapes and layouts agree with the reference") {
  for (const bool flip_a : {false, true}) {
    for (const bool flip_b : {false, true}) {
      const auto body = [&](Builder& b) {
        const auto matrix = [&](bool flip) {
          const ValueId x = argument(b, DType::F32, {ir::kSymbolic, ir::kSymbolic});
          return flip ? b.apply(Transpose, {x}, {{1, 0}}) : x;
        };
        const ValueId left = matrix(flip_a), product = b.apply(MatMul, {left, matrix(flip_b)});
        return Values{b.apply(Add, {product, matrix(false)})};
      };
      std::vector<Tensors> calls;
      for (const std::int64_t m : {1, 3, 13, 210})
        for (const std::int64_t n : {1, 16, 45, 130})
          for (const std::int64_t k : {0, 5, 64, 401})
            calls.push_back(
                {flip_a ? floats({k, m}) : floats({m, k}), flip_b ? floats({n, k}) : floats({k, n}), floats({m, n})});
      // Cut along k, cut into cached blocks, by dot products, and in one tall tile.
      for (const auto [m, n, k] :
           {std::array<std::int64_t, 3>{20, 33, 2100}, {70, 700, 300}, {7, 25, 999}, {8, 192, 64}})
        calls.push_back(
            {flip_a ? floats({k, m}) : floats({m, k}), flip_b ? floats({n, k}) : floats({k, n}), floats({m, n})});
      for_each_isa([&] { check_agreement(build(body), calls); });
    }
  }
}

TEST_CASE("the result does not depend on the number of threads") {
  check_agreement(softmax_and_totals(), {{floats({700, 300})}, {floats({0, 300})}}, 1e-4);
  const auto program = compile_fused(softmax_and_totals());
  const int threads = thread_count();
  set_thread_count(1);
  const Tensors alone = run(*program, {floats({700, 300})}).results;
  set_thread_count(5);
  const Tensors shared = run(*program, {floats({700, 300})}).results;
  set_thread_count(threads);
  for (std::size_t i = 0; i < 3; ++i) CHECK(alone.at(i).same_bits(shared.at(i)));
}

TEST_CASE("a steady call allocates nothing") {
  const auto program = compile_fused(softmax_and_totals());
  const Tensor x = floats({700, 300});
  run(*program, {x});
  const std::int64_t misses = ir::pool_statistics().misses;
  run(*program, {x});
  CHECK(ir::pool_statistics().misses == misses);
}

TEST_CASE("the cache gives back what it was given, or nothing") {
  std::string home = std::filesystem::temp_directory_path() / "msc-cache-XXXXXX";
  REQUIRE(mkdtemp(home.data()) != nullptr);
  setenv("XDG_CACHE_HOME", home.c_str(), 1);
  CHECK_FALSE(code_cache::read("key"));
  code_cache::write("key", "two\nlines");
  CHECK(code_cache::read("key").value_or("") == "two\nlines");
  for (int round = 0; round < 2; ++round) {
    check_agreement(recursive_sum({7}), {{floats({7}), whole(3)}});
    for (const auto& entry : std::filesystem::directory_iterator(home + "/msc"))
      std::fstream(entry.path(), std::ios::in | std::ios::out).seekp(36) << "damage";
  }
  CHECK_FALSE(code_cache::read("key"));
  setenv("XDG_CACHE_HOME", "/dev/null", 1);
  std::filesystem::remove_all(home);
}

}  // namespace msc::cpu
