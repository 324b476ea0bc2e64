// The table of primitives. Each opcode has one row, a Primitive, which holds everything that the compiler knows about
// it. A pass or a back end asks the row instead of listing opcodes. The rows are in middle/ops/primitives.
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
struct ExtentFormula;
class Scalar;
class ScalarContext;

enum Trait : std::uint32_t {
  kElementwise = 1 << 0,      // Each element of the result depends on the same element of each operand.
  kCommutative = 1 << 1,      // Its two operands may change places.
  kLinear = 1 << 2,           // Jointly, in the operands that hold data: its jvp is itself applied to the tangents.
  kMayTrap = 1 << 3,          // For some operands. `may_trap` answers for one operation.
  kEffect = 1 << 4,           // Kept even if its results are unused, and kept in order.
  kRegions = 1 << 5,          // Owns regions.
  kInPlace = 1 << 6,          // The result may take over the storage of operand 0.
  kNoTangent = 1 << 7,        // The result's derivative is zero everywhere.
  kIndexed = 1 << 8,          // Operand 1 holds positions on axis 0 of operand 0, and not data.
  kRecomputable = 1 << 9,     // It only moves or generates elements, so `grad` repeats it instead of taping the result.
  kTranscendental = 1 << 10,  // It is too slow to repeat, except in a loop that vectorizes it.
  kFloat32Slope = 1 << 11,    // Its jvp has steps that a 16-bit float would round or overflow, so it runs in float32.
  kGradientMarker = 1 << 12,  // Its value is operand 0. Only `grad` gives it a meaning, and then removes it.
  kComparison = 1 << 13,      // It compares its operands, and gives bools.
  kRounding = 1 << 14,        // It rounds a float to a whole number.
  kExactCases = 1 << 15,      // Programs count on answers such as log10(1000) == 3, which vector math may miss.
  kMakesNoNan = 1 << 16,      // Its result has a NaN only if an operand has, so --check-nan passes over it.
  kBilinear = 1 << 17,        // It is a product: linear in each of its two operands while the other is held.
  kPartialWrite = 1 << 18,    // Its result is operand 0 with some elements changed.
};

// Sets of real dtypes.
enum Domain : std::uint8_t { kBools = 1, kIntegers = 2, kFloats = 4, kBits = 3, kNumbers = 6, kAnyDType = 7 };

// What a primitive does with complex operands. The library has formulas over the parts for those that refuse them.
enum class OnComplex : std::uint8_t {
  Refuses,
  Whole,    // Its `eval` takes them.
  ByParts,  // It only adds, so its `eval` runs on the real parts and then on the imaginary ones.
};

// The part that a primitive can play in a kernel. fuse::role_of decides whether one operation does.
enum class Role : std::uint8_t {
  Opaque,   // Stays outside.
  Map,      // Elementwise.
  View,     // Only an index map, as a Slice or a Transpose is.
  Reshape,  // An index map inside a kernel, and another name for the same storage outside.
  Reduce,   // Folds many elements into each one of the result, by the row's `combiner`.
  Write,    // Places operands in a larger result, as an Update does.
  Product,  // A matrix product.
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
  // With Axis or Axes it works along those axes, and treats each position on the other axes alone and alike.
  enum class Attribute : std::uint8_t { None, Axis, Axes, Int, Ints, DType };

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
  std::uint32_t traits = 0;
  Signature signature;
  Domain domain = kAnyDType;  // The dtypes that an elementwise primitive takes.
  OnComplex on_complex = OnComplex::Refuses;
  Role role = Role::Opaque;
  std::optional<Opcode> combiner;  // Of a Reduce: Add, Mul, Max or Min.
  int cost = 1;                    // Of one element, roughly in vector instructions.
  std::string_view libm;           // The function of the C library that computes it for a double, if there is one.

  // Checks the operands, throwing OpError, and gives the result's type. The same rule serves compile time and
  // run time. Null for tapes, effects, control flow and transformations, which Builder::append takes.
  Form (*type)(Opcode, std::span<const Operand>, const Attributes&) = nullptr;

  // Computes the result of operands that passed `type`. It may consume them.
  Tensor (*eval)(Opcode, std::span<Tensor>, const Attributes&, const Form& result) = nullptr;

  // A symbolic extent of the result in terms of the operands; see extent.h. Null where only the result can tell.
  ExtentFormula (*extent)(const Function&, const Op&, std::size_t axis) = nullptr;

  // A cheaper value with exactly the same bits, if there is one.
  std::optional<ValueId> (*rewrite)(Builder&, const Application&) = nullptr;

  // One element of the result in the basic operations that every back end has; see scalar_code.h. Without this rule
  // it is a call of `libm`. Without either, compiled code calls `eval`.
  Scalar (*expand)(const ScalarContext&) = nullptr;
  // What each element of integer operands must satisfy, or the operation traps.
  Scalar (*precondition)(const ScalarContext&) = nullptr;

  // The forward derivative, its transpose, and the operation on a batch; see rules.h.
  Term (*jvp)(const JvpContext&) = nullptr;
  void (*transpose)(TransposeContext&) = nullptr;
  Term (*batch)(const BatchContext&) = nullptr;

  constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
  // Whether `evaluate` and Builder::apply take it.
  constexpr bool is_tensor_primitive() const { return type != nullptr; }
  constexpr bool works_along_axes() const {
    return signature.attribute == Signature::Attribute::Axis || signature.attribute == Signature::Attribute::Axes;
  }
};

std::span<const Primitive* const> primitives();
const Primitive& primitive(Opcode code);
const Primitive* primitive_named(std::string_view name);
inline std::string_view name_of(Opcode code) { return primitive(code).name; }
inline bool takes_complex(Opcode code) { return primitive(code).on_complex != OnComplex::Refuses; }

// Checks a tensor primitive's signature, then applies its type rule.
Form infer(Opcode code, std::span<const Operand> operands, const Attributes& attributes);
const Type* infer(const Function& function, Opcode code, std::span<const ValueId> operands,
                  const Attributes& attributes);

// Runs a tensor primitive, and throws OpError, worded for the user, if the operands do not fit it. It may move
// from the operands, and writes in place to one whose storage nothing else shares. Here and in
// Builder::apply, an elementwise primitive broadcasts its operands of rank 0.
Tensor evaluate(Opcode code, std::span<Tensor> operands, const Attributes& attributes = {});
Tensor evaluate(Opcode code, std::initializer_list<Tensor> operands, const Attributes& attributes = {});

}  // namespace msc::ir
