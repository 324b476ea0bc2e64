#include "middle/ops/eager.h"

#include <algorithm>

#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/ops/scalar_code.h"
#include "middle/tensor/postponed.h"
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

// Where it can, an elementwise kernel takes its tensors as vectors, so that it also serves every rank.
std::vector<Tensor> arguments_for(const Primitive& row, std::span<const Tensor> operands) {
  const bool flattens = row.is(kElementwise) && std::ranges::none_of(operands, unread_window);
  std::vector<Tensor> arguments;
  for (const Tensor& operand : operands) {
    if (const Window* window = unread_window(operand)) {
      arguments.push_back(window->base);
      for (const Extents& numbers : {window->starts, window->extents})
        for (const std::int64_t number : numbers) arguments.push_back(Tensor::of_int(DType::I64, number));
    } else {
      arguments.push_back(flattens && operand.rank() > 1 ? operand.reshaped(Extents{operand.count()}) : operand);
    }
  }
  return arguments;
}

const Type* symbolic_type(const Tensor& tensor) {
  Extents shape;
  for (const std::int64_t extent : tensor.shape()) shape.push_back(extent == 1 ? 1 : kSymbolic);
  return Type::tensor(tensor.dtype(), shape);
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
  std::vector<Tensor> arguments = arguments_for(row, operands);
  Kernel wanted{.attributes = attributes};
  for (const Tensor& argument : arguments) wanted.parameters.push_back(symbolic_type(argument));
  for (const Tensor& operand : operands) wanted.is_window.push_back(unread_window(operand) != nullptr);
  Kernel& kernel = find(code, std::move(wanted));

  const bool pays = row.is(kTranscendental) ? dtype != DType::F64 || count >= kFewestFloat64s
                                            : kernel.program || kernel.loop_work >= kWorkOfCompiling;
  if (!pays) {
    kernel.loop_work += count * row.cost;
    return ir::evaluate(code, operands, attributes);
  }
  if (!kernel.program) kernel.program = compile(code, kernel);

  std::ranges::fill(operands, Tensor());  // So that the kernel can overwrite one that nothing else holds.
  std::vector<Tensor> results;
  NoHost host;
  kernel.program->run(arguments, results, host);
  return results.front().reshaped(result.shape);
}

EagerKernels::Kernel& EagerKernels::find(Opcode code, Kernel wanted) {
  const auto key = [](const Kernel& kernel) {
    return std::tie(kernel.parameters, kernel.is_window, kernel.attributes);
  };
  std::vector<Kernel>& kernels = kernels_[code];
  const auto found = std::ranges::find(kernels, key(wanted), key);
  return found != kernels.end() ? *found : kernels.emplace_back(std::move(wanted));
}

std::unique_ptr<Program> EagerKernels::compile(Opcode code, const Kernel& kernel) {
  Module module;
  Builder builder(module.functions.emplace_back(Function{.name = "eager"}));
  Values operands;
  auto parameter = kernel.parameters.begin();
  for (const bool is_window : kernel.is_window) {
    const std::size_t rank = (*parameter)->rank();
    Values parts(is_window ? 1 + 2 * rank : 1);
    for (ValueId& part : parts) part = builder.add_argument(*parameter++);
    operands.push_back(is_window ? builder.apply(Opcode::Slice, parts, {.ints = std::vector<std::int64_t>(rank, 1)})
                                 : parts[0]);
  }
  builder.finish({builder.apply(code, operands, kernel.attributes)});
  return executor_.compile(std::move(module));
}

}  // namespace msc::ir
