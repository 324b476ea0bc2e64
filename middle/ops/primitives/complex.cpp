// The primitives that put a complex tensor together and take it apart.
#include "middle/ops/primitives/elementwise.h"

namespace msc::ir {
namespace {

using enum Opcode;

template <class T>
void join_loop(void* result, const void* const* operands, std::size_t count) {
  auto* __restrict out = static_cast<T*>(result);
  for (std::size_t i = 0; i < count; ++i) {
    out[2 * i] = static_cast<const T*>(operands[0])[i];
    out[2 * i + 1] = static_cast<const T*>(operands[1])[i];
  }
}

template <class T, int kPart>
void part_loop(void* result, const void* const* operands, std::size_t count) {
  auto* __restrict out = static_cast<T*>(result);
  for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<const T*>(operands[0])[2 * i + kPart];
}

constexpr Primitive kComplex = elementwise({
    .code = Complex,
    .name = "complex",
    .traits = kLinear,
    .signature = {2},
    .type =
        [](Opcode code, Operands x, const Attributes&) {
          require_same_dtype(code, x[0], x[1]);
          if (x[0].dtype != DType::F32 && x[0].dtype != DType::F64)
            fail("TypeError", "the parts of a complex number are float32 or float64, not {}", name_of(x[0].dtype));
          return Form{complex_dtype(x[0].dtype), common_shape(code, x)};
        },
    .eval =
        [](Opcode, Tensors x, const Attributes&, const Form& result) {
          return run_elementwise(result.dtype == DType::C64 ? join_loop<float> : join_loop<double>, x, result);
        },
    .transpose =
        [](TransposeContext& c) {
          c.add(0, emit(Real, {c.dy}));
          c.add(1, emit(Imag, {c.dy}));
        },
});

template <int kPart>
constexpr Primitive part(Opcode code, std::string_view name) {
  return elementwise({
      .code = code,
      .name = name,
      .traits = kLinear,
      .signature = {1},
      .on_complex = OnComplex::Whole,
      .type =
          [](Opcode code, Operands x, const Attributes&) {
            if (!is_complex(x[0].dtype))
              fail("TypeError", "'{}' needs a complex tensor, not one of {}", name_of(code), name_of(x[0].dtype));
            return Form{part_dtype(x[0].dtype), x[0].shape};
          },
      .eval =
          [](Opcode, Tensors x, const Attributes&, const Form& result) {
            return run_elementwise(result.dtype == DType::F32 ? part_loop<float, kPart> : part_loop<double, kPart>, x,
                                   result);
          },
      .rewrite = [](Builder& b, const Application& a) -> Rewritten {
        if (const Op* joined = producer(b.function(), a.operands[0], Complex)) return joined->operands[kPart];
        return {};
      },
      .transpose =
          [](TransposeContext& c) {
            c.add(0, kPart == 0 ? emit(Complex, {c.dy, c.dy.like(0)}) : emit(Complex, {c.dy.like(0), c.dy}));
          },
  });
}

constexpr Primitive kRows[] = {kComplex, part<0>(Real, "real"), part<1>(Imag, "imag")};
static_assert(are_complete(kRows));

}  // namespace

Rows complex_rows() { return kRows; }

Tensor evaluate_by_parts(Opcode code, Tensors operands, const Attributes& attributes) {
  const auto on_part = [&](Opcode which) {
    std::vector<Tensor> parts;
    for (const Tensor& operand : operands)
      parts.push_back(is_complex(operand.dtype()) ? evaluate(which, {operand}) : operand);
    return evaluate(code, parts, attributes);
  };
  return evaluate(Complex, {on_part(Real), on_part(Imag)});
}

}  // namespace msc::ir
