// For tests: builds a module, and compares its native code with the reference executor.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <cstdlib>
#include <random>

#include "backend/cpu/cpu.h"
#include "backend/interpret/interpret.h"
#include "middle/bufferize/bufferize.h"
#include "middle/fuse/fuse.h"
#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/ops/verify.h"
#include "middle/serialize/print.h"
#include "support/function_ref.h"
#include "support/isa.h"

namespace msc::cpu {

using ir::DType;
using ir::Extents;
using ir::Tensor;
using ir::ValueId;
using Tensors = std::vector<Tensor>;

// Tests leave the user's cache alone.
inline const int kNoCache = setenv("XDG_CACHE_HOME", "/dev/null", 1);

class RaisingHost final : public ir::Host {
 public:
  Tensors perform(ir::Opcode code, const ir::Attributes& attributes, const ir::Location* /*location*/,
                  std::span<const Tensor> operands) override {
    if (code == ir::Opcode::Raise || code == ir::Opcode::Check) throw ir::OpError{attributes.name, attributes.text};
    return code == ir::Opcode::HostCall ? Tensors(operands.begin(), operands.end()) : Tensors();
  }
};

struct Outcome {
  Tensors results;
  std::string error;
};

inline Outcome run(ir::Program& program, Tensors arguments) {
  RaisingHost host;
  Outcome outcome;
  try {
    program.run(arguments, outcome.results, host);
  } catch (const ir::OpError& error) {
    outcome.error = error.type + ": " + error.message;
  }
  return outcome;
}

inline ir::Module build(FunctionRef<ir::Values(ir::Builder&)> body) {
  ir::Module module;
  ir::Builder builder(module.functions.emplace_back(ir::Function{.name = "main"}));
  builder.finish(body(builder));
  return module;
}

inline std::unique_ptr<ir::Program> compile_fused(ir::Module module) {
  ir::verify(module);
  fuse::fuse(module);
  bufferize::bufferize(module, ir::Target::Cpu);
  ir::verify(module);
  bufferize::verify_ownership(module, ir::Target::Cpu);
  return compile(module);
}

inline std::unique_ptr<ir::Program> load_reference(ir::Module module) {
  bufferize::bufferize(module, ir::Target::Reference);
  bufferize::verify_ownership(module, ir::Target::Reference);
  return interpret::load(std::move(module));
}

inline ValueId argument(ir::Builder& builder, DType dtype, Extents shape) {
  return builder.add_argument(ir::Type::tensor(dtype, shape));
}

// Small integers, whose sums and products are exact in any order.
inline Tensor random_tensor(DType dtype, ir::Shape shape, std::mt19937& random) {
  Tensor tensor = Tensor::uninitialized(DType::I64, shape);
  for (std::int64_t& element : std::span(tensor.mutable_data<std::int64_t>(), tensor.count()))
    element = static_cast<std::int64_t>(random() % 7) - 3;
  return tensor.cast(dtype);
}

// The first element that differs by more than the relative tolerance.
inline std::string difference(const Tensor& actual, const Tensor& expected, double tolerance) {
  if (actual.type() != expected.type()) return actual.type()->text() + " for " + expected.type()->text();
  for (std::int64_t i = 0; i < actual.count(); ++i) {
    const double a = actual.float_at(i), b = expected.float_at(i);
    const bool is_close = std::isfinite(b) && std::abs(a - b) <= tolerance * std::abs(b);
    if (ir::is_float(actual.dtype()) ? a == b || (std::isnan(a) && std::isnan(b)) || is_close
                                     : actual.int_at(i) == expected.int_at(i))
      continue;
    return doctest::toString(a).c_str() + (" for " + std::to_string(b) + " at " + std::to_string(i));
  }
  return "";
}

// For each list of arguments, once while the caller keeps them and once when the program may consume them.
inline void check_agreement(const ir::Module& module, const std::vector<Tensors>& calls, double tolerance = 0) {
  INFO(ir::to_text(module));
  const std::unique_ptr<ir::Program> native = compile_fused(module);
  for (const Tensors& arguments : calls) {
    const Outcome expected = run(*load_reference(module), arguments);
    Tensors copies = arguments;
    for (Tensor& copy : copies) copy.mutable_data();
    for (const Outcome& actual : {run(*native, arguments), run(*native, std::move(copies)), run(*native, arguments)}) {
      REQUIRE(actual.error == expected.error);
      for (std::size_t i = 0; i < expected.results.size(); ++i) {
        CAPTURE(i);
        REQUIRE(difference(actual.results[i], expected.results[i], tolerance) == "");
      }
    }
  }
}

inline void for_each_isa(FunctionRef<void()> test) {
  static const Isa best = host_isa();
  for (int isa = 0; isa <= static_cast<int>(best); ++isa) {
    CAPTURE(isa);
    set_isa(static_cast<Isa>(isa));
    test();
  }
}

}  // namespace msc::cpu
