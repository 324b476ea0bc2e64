// The primitive table: one row for each opcode, holding everything that the compiler knows about it.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "middle/ir/ir.h"

namespace msc::ir {

class Builder;
class Term;
class JvpContext;
class TransposeContext;
class BatchContext;

enum Trait : std::uint16_t {
  kElementwise = 1 << 0,  // Each element of the result depends on the same element of each operand.
  kCommutative = 1 << 1,
  kLinear = 1 << 2,    // Jointly, in the operands that hold data: its jvp is itself applied to the tangents.
  kMayTrap = 1 << 3,   // For some operands. `may_trap` answers for one operation.
  kEffect = 1 << 4,    // Kept even if its results are unused, and kept in order.
  kRegions = 1 << 5,   // Owns regions.
  kInPlace = 1 << 6,   // The result may take over the storage of operand 0.
  kNoTangent = 1 << 7  // The result's derivative is zero everywhere.
};

// The operands and attributes of a tensor primitive: `tensors` leading operands, then the `rest`.
struct Signature {
  enum class Rest : std::uint8_t {
    None,
    Tensors,  // Any number more.
    Extent,   // An int64 scalar.
    Extents,  // One for each axis of the result.
    Starts,   // One for each axis of operand 0.
    Window,   // The starts, then the extents.
  };
  enum class Attribute : std::uint8_t { None, Int, Ints, DType };

  std::uint8_t tensors = 0;
  Rest rest = Rest::None;
  Attribute attribute = Attribute::None;
};

// What a type rule sees of an operand, whether it is a concrete tensor or an SSA value.
struct Operand {
  DType dtype;
  Shape shape;
  std::optional<std::int64_t> known;  // The value of an int64 scalar, where there is one.
};

// A tensor type that is not interned, so that eager operations pay no look-up.
struct Form {
  DType dtype;
  Extents shape;
};

// An operation that a Builder is about to append.
struct Application {
  Opcode code;
  std::span<const ValueId> operands;
  const Attributes& attributes;
  const Type* result;
};

struct Primitive {
  Opcode code;
  std::string_view name;  // As the IR prints it: "floor_div".
  std::uint16_t traits = 0;
  Signature signature;

  // Checks the operands, throwing OpError, and gives the result's type. The same rule serves compile time and
  // run time. Null for tapes, effects, control flow and transformations, which Builder::append takes.
  Form (*type)(Opcode, std::span<const Operand>, const Attributes&) = nullptr;

  // Computes the result of operands that passed `type`. It may consume them.
  Tensor (*eval)(Opcode, std::span<Tensor>, const Attributes&, const Form& result) = nullptr;

  // A symbolic extent of the result in terms of the operands. Null where only the result can tell.
  ValueId (*extent)(Builder&, const Op&, std::size_t axis) = nullptr;

  // A cheaper value with exactly the same bits, if there is one.
  std::optional<ValueId> (*rewrite)(Builder&, const Application&) = nullptr;

  // See rules.h.
  Term (*jvp)(const JvpContext&) = nullptr;
  void (*transpose)(TransposeContext&) = nullptr;
  Term (*batch)(const BatchContext&) = nullptr;

  constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
  // Whether `evaluate` and Builder::apply take it.
  constexpr bool is_tensor_primitive() const { return type != nullptr; }
};

std::span<const Primitive* const> primitives();  // In the order of Opcode.
const Primitive& primitive(Opcode code);
const Primitive* primitive_named(std::string_view name);
inline std::string_view name_of(Opcode code) { return primitive(code).name; }

// Whether a tensor primitive is defined for complex operands.
bool takes_complex(Opcode code);

// Checks a tensor primitive's signature, then applies its type rule.
Form infer(Opcode code, std::span<const Operand> operands, const Attributes& attributes);
const Type* infer(const Function& function, Opcode code, std::span<const ValueId> operands,
                  const Attributes& attributes);

// Runs a tensor primitive, and throws OpError, worded for the user, if the operands do not fit it. It may move
// from the operands, and writes in place to one whose storage nothing else shares. Here and in
// Builder::apply, an elementwise primitive broadcasts its operands of rank 0.
Tensor evaluate(Opcode code, std::span<Tensor> operands, const Attributes& attributes = {});
Tensor evaluate(Opcode code, std::initializer_list<Tensor> operands, const Attributes& attributes = {});

// Whether the operation itself, its regions and callee aside, can fail at run time for a reason other than memory.
bool may_trap(const Function& function, const Op& op);

}  // namespace msc::ir
