// Gathers the rows into one table, and checks and runs a primitive through its row.
#include "middle/ops/primitive.h"

#include <algorithm>
#include <array>

#include "middle/ops/draw.h"
#include "middle/ops/rows.h"
#include "support/bug.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Table = std::array<const Primitive*, static_cast<std::size_t>(Count)>;

// These have no rules of their own: the passes know them.
constexpr Primitive kStructureRows[] = {
    {Convolution, "convolution"},

    {.code = Draw, .name = "draw", .traits = kMayTrap | kInPlace | kPartialWrite, .extent = extent_of_draw},
    {Push, "push"},
    {Pop, "pop"},
    {Print, "print", kEffect},
    {Raise, "raise", kEffect | kMayTrap},
    {Check, "check", kEffect | kMayTrap},
    {HostCall, "host_call", kEffect | kMayTrap},
    {Poll, "poll", kEffect},
    {If, "if", kRegions},
    {Loop, "loop", kRegions},
    {Test, "test"},
    {Call, "call"},
    {Grad, "grad", kRegions},
    {Jvp, "jvp", kRegions},
    {Map, "map", kRegions},
    {Custom, "custom", kRegions},
    {Kernel, "kernel", kRegions},
    {FrameSlot, "frame_slot"},
    {Alloc, "alloc"},
    {Reuse, "reuse"},
    {.code = MakeUnique, .name = "make_unique", .extent = extent_of_first},
    {.code = Retain, .name = "retain", .extent = extent_of_first},
    {Release, "release"},
};

Table make_table() {
  Table table{};
  for (const Rows rows : {math_rows(), arithmetic_rows(), logic_rows(), complex_rows(), shape_rows(), window_rows(),
                          index_rows(), reduction_rows(), scan_rows(), matrix_rows(), linalg_rows(), fourier_rows(),
                          sparse_rows(), Rows(kStructureRows)}) {
    for (const Primitive& row : rows) table[static_cast<std::size_t>(row.code)] = &row;
  }
  if (std::ranges::count(table, nullptr) > 0) bug("an opcode has no row in the primitive table");
  return table;
}

const Table& table() {
  static const Table rows = make_table();
  return rows;
}

bool has_operand_count(const Signature& signature, Operands operands) {
  if (operands.size() < signature.tensors) return false;
  const std::size_t rest = operands.size() - signature.tensors;
  switch (signature.rest) {
    case Rest::None: return rest == 0;
    case Rest::Extent: return rest == 1;
    case Rest::Starts: return rest == operands[0].shape.size();
    case Rest::Window: return rest == 2 * operands[0].shape.size();
    default: return true;
  }
}

void check_signature(const Primitive& row, Operands operands, const Attributes& attributes) {
  if (!row.is_tensor_primitive()) bug(std::string(row.name) + " is not a tensor primitive");
  const Signature& signature = row.signature;
  if (!has_operand_count(signature, operands))
    fail("TypeError", "'{}' cannot take {} operands", row.name, operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_complex(operands[i].dtype) && row.on_complex == OnComplex::Refuses)
      fail("TypeError", "'{}' is not defined for {} arrays", row.name, name_of(operands[i].dtype));
    const bool is_position = i >= signature.tensors && signature.rest != Rest::Tensors;
    if (is_position && (operands[i].dtype != DType::I64 || !operands[i].shape.empty()))
      fail("TypeError", "operand {} of '{}' must be an int64 scalar", i, row.name);
  }
  const bool has_one = signature.attribute == Attribute::Axis || signature.attribute == Attribute::Int;
  if (has_one && attributes.ints.size() != 1)
    fail("TypeError", "'{}' takes one integer attribute, but got {}", row.name, attributes.ints.size());
}

// Applies the type rule without allocating, unless the operands are many.
template <class Describe>
Form infer_from(Opcode code, std::size_t count, const Attributes& attributes, Describe describe_operand) {
  constexpr std::size_t kFew = 5;
  std::array<Operand, kFew> few;
  std::vector<Operand> many(count > kFew ? count : 0);
  const std::span<Operand> operands(count > kFew ? many.data() : few.data(), count);
  for (std::size_t i = 0; i < count; ++i) operands[i] = describe_operand(i);
  return infer(code, operands, attributes);
}

}  // namespace

std::span<const Primitive* const> primitives() { return table(); }

const Primitive& primitive(Opcode code) { return *table()[static_cast<std::size_t>(code)]; }

const Primitive* primitive_named(std::string_view name) {
  const auto* found = std::ranges::find(table(), name, &Primitive::name);
  return found == table().end() ? nullptr : *found;
}

Operand describe(const Tensor& tensor) {
  Operand operand{tensor.dtype(), tensor.shape()};
  if (tensor.rank() == 0 && tensor.dtype() == DType::I64) operand.known = *tensor.data<std::int64_t>();
  return operand;
}

Operand describe(Opcode user, const ValueInfo& value) {
  if (!value.type->is_tensor()) fail("TypeError", "'{}' needs tensors, but got {}", name_of(user), value.type->text());
  return value.constant ? describe(value.constant) : Operand{value.type->dtype, value.type->shape};
}

Form infer(Opcode code, Operands operands, const Attributes& attributes) {
  const Primitive& row = primitive(code);
  check_signature(row, operands, attributes);
  return row.type(code, operands, attributes);
}

const Type* infer(const Function& function, Opcode code, std::span<const ValueId> operands,
                  const Attributes& attributes) {
  const Form form = infer_from(code, operands.size(), attributes,
                               [&](std::size_t i) { return describe(code, function[operands[i]]); });
  return Type::tensor(form.dtype, form.shape);
}

Tensor evaluate(Opcode code, std::span<Tensor> operands, const Attributes& attributes) {
  const Form result =
      infer_from(code, operands.size(), attributes, [&](std::size_t i) { return describe(operands[i]); });
  const Primitive& row = primitive(code);
  if (row.on_complex == OnComplex::ByParts && is_complex(result.dtype))
    return evaluate_by_parts(code, operands, attributes);
  return row.eval(code, operands, attributes, result);
}

Tensor evaluate(Opcode code, std::initializer_list<Tensor> operands, const Attributes& attributes) {
  std::vector<Tensor> copies(operands);
  return evaluate(code, copies, attributes);
}

}  // namespace msc::ir
