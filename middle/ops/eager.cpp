#include "middle/ops/eager.h"

#include <algorithm>

#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/ops/scalar_code.h"
#include "support/bug.h"

namespace msc::ir {
namespace {

// A loop takes 0.3 ns or more for each unit of work, and a kernel that is not in the code cache 5 to 10 ms to compile.
constexpr std::int64_t kWorkOfCompiling = 1 << 24;
// The C library takes a millisecond over so many, which is what loading the first kernel from the code cache takes.
// Narrower floats gain twice as much from vectors, and come from networks, which repeat their operations.
constexpr std::int64_t kFewestFloat64s = 1 << 17;

class NoHost final : public Host {
 public:
  std::vector<Tensor> perform(Opcode /*code*/, const Attributes& /*attributes*/, const Location* /*location*/,
                              std::span<const Tensor> /*operands*/) override {
    bug("an eager kernel has no effects");
  }
};

// Whether a kernel can stand in for the primitive's loop. A sum of floats would round differently, for little gain.
bool has_kernel(const Primitive& row, DType from, const Attributes& attributes) {
  if (is_complex(from) || is_complex(attributes.dtype) || row.is(kExactCases)) return false;
  if (row.role == Role::Map) return can_expand(row.code, from) && (is_float(from) || !row.precondition);
  return row.role == Role::Reduce && row.signature.attribute == Signature::Attribute::Axes &&
         (!is_float(from) || row.combiner == Opcode::Max || row.combiner == Opcode::Min);
}

// An elementwise kernel sees each tensor as a vector, so it also serves every rank.
const Type* parameter_type(const Primitive& row, const Tensor& operand) {
  Extents shape;
  for (const std::int64_t extent : operand.shape()) shape.push_back(extent == 1 ? 1 : kSymbolic);
  return Type::tensor(operand.dtype(), row.is(kElementwise) && operand.rank() > 0 ? Extents{kSymbolic} : shape);
}

}  // namespace

Tensor EagerKernels::evaluate(Opcode code, std::span<Tensor> operands, const Attributes& attributes) {
  std::int64_t count = 0;
  for (const Tensor& operand : operands) count = std::max(count, operand.count());
  const DType dtype = operands.back().dtype();
  if (count < kFewestElements || !has_kernel(primitive(code), dtype, attributes))
    return ir::evaluate(code, operands, attributes);

  const Primitive& row = primitive(code);
  std::vector<Operand> forms;
  for (const Tensor& operand : operands) forms.push_back({operand.dtype(), operand.shape()});
  const Form result = infer(code, forms, attributes);
  Kernel& kernel = find(code, operands, attributes);
  const bool pays = row.is(kTranscendental) ? dtype != DType::F64 || count >= kFewestFloat64s
                                            : kernel.program || kernel.loop_work >= kWorkOfCompiling;
  if (!pays) {
    kernel.loop_work += count * row.cost;
    return ir::evaluate(code, operands, attributes);
  }
  if (!kernel.program) kernel.program = compile(code, kernel);

  for (Tensor& operand : operands)
    if (row.is(kElementwise) && operand.rank() > 1) operand = operand.reshaped(Extents{count});
  std::vector<Tensor> results;
  NoHost host;
  kernel.program->run(operands, results, host);
  return results.front().reshaped(result.shape);
}

EagerKernels::Kernel& EagerKernels::find(Opcode code, std::span<const Tensor> operands, const Attributes& attributes) {
  std::vector<const Type*> parameters;
  for (const Tensor& operand : operands) parameters.push_back(parameter_type(primitive(code), operand));
  std::vector<Kernel>& kernels = kernels_[code];
  for (Kernel& kernel : kernels)
    if (kernel.parameters == parameters && kernel.attributes == attributes) return kernel;
  return kernels.emplace_back(Kernel{std::move(parameters), attributes});
}

std::unique_ptr<Program> EagerKernels::compile(Opcode code, const Kernel& kernel) {
  Module module;
  Builder builder(module.functions.emplace_back(Function{.name = "eager"}));
  Values operands;
  for (const Type* type : kernel.parameters) operands.push_back(builder.add_argument(type));
  builder.finish({builder.apply(code, operands, kernel.attributes)});
  return executor_.compile(std::move(module));
}

}  // namespace msc::ir
