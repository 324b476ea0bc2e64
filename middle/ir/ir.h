// The IR: typed, first-order SSA with structured regions. docs/ir.md describes it.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "middle/ir/location.h"
#include "middle/ir/opcode.h"
#include "middle/tensor/tensor.h"
#include "middle/tensor/type.h"

namespace msc::ir {

// Indices into a Function's arenas.
enum class ValueId : std::uint32_t {};
enum class OpId : std::uint32_t {};
using Values = std::vector<ValueId>;

// Why an operation is there, where a pass or the host treats it differently for that reason. It computes the same.
enum class Purpose : std::uint8_t {
  None,
  Division,      // A Cast of an integer operand of `/`. The gradient stays a float, where another Cast's is cast back.
  Assumption,    // A Check of something that the specializer guessed. Its failure is a misprediction, not an error.
  Bprop,         // A HostCall that runs the user's `bprop` or hook.
  Indexing,      // A Slice, Update or AddAt that replaced a Gather, Scatter or ScatterAdd, and fails in their words.
  Tangent,       // A Custom whose rule gives the tangents of its results, and not the gradients of its operands.
  Shifted,       // A Custom whose backward region `grad` has already passed through RuleMap::shifted.
  TapeVariable,  // A Push, Pop or Add that reads and writes a variable which `grad` has yet to put in SSA form.
};

std::string_view name_of(Purpose purpose);  // As the IR prints it: "tape_variable".
std::optional<Purpose> purpose_named(std::string_view name);

// The constants of an operation. opcode.h says which ones each operation has.
struct Attributes {
  std::vector<std::int64_t> ints;  // Read them through the names below.
  DType dtype = DType::Bool;
  std::string name;  // Of a function or an exception type.
  std::string text;  // A message for the user.
  Purpose purpose = Purpose::None;

  std::int64_t axis() const { return ints[0]; }
  const std::vector<std::int64_t>& axes() const { return ints; }
  const std::vector<std::int64_t>& permutation() const { return ints; }
  const std::vector<std::int64_t>& steps() const { return ints; }
  std::int64_t window_size() const { return ints[1]; }                // Of an Unfold.
  std::int64_t window_step() const { return ints[ints.size() - 2]; }  // Of an Unfold or a Fold.
  std::int64_t dilation() const { return ints.back(); }               // Of an Unfold or a Fold.
  std::int64_t order() const { return ints[0]; }                      // Of a Polygamma.
  std::int64_t exponent_sign() const { return ints[0]; }              // Of an Fft.
  std::int64_t output_count() const { return ints[0]; }               // Of a Grad or a Jvp.
  std::int64_t mapped_count() const { return ints[0]; }               // Of a Map whose region `grad` has outlined.
  std::int64_t variable() const { return ints[0]; }                   // Of a TapeVariable.
  std::int64_t offset() const { return ints[0]; }                     // Of a FrameSlot.
  bool has_site() const { return ints.size() == 2; }                  // Of a Print or a Raise.
  std::int64_t site() const { return ints[0]; }                       // Numbers what the host keeps for an effect.
  std::int64_t shown() const { return ints[1]; }                      // How many of its operands serve its text.
  template <class Enum>
  Enum as() const {  // Of an operation whose one integer is an enumerator. No integer means the first.
    return static_cast<Enum>(ints.empty() ? 0 : ints[0]);
  }

  bool operator==(const Attributes&) const = default;
};

struct Region {
  Values arguments;
  std::vector<OpId> ops;
  Values yields;
};

struct Op {
  Opcode code;
  Values operands;
  Values results;
  Attributes attributes;
  std::vector<Region> regions;
  const Location* location = nullptr;
};

// Constants and undefs belong to no region, and are in scope everywhere in their function.
// An undef reads as zeros whose symbolic extents are 0, or as an empty stack.
struct ValueInfo {
  enum class Kind : std::uint8_t { Argument, Result, Constant, Undef };

  Kind kind;
  const Type* type;
  OpId op{};        // Of a Result.
  Tensor constant;  // Of a Constant.
};

struct Function {
  std::string name;
  Region body;
  std::vector<const Type*> result_types;
  bool no_inline = false;

  // Only what `body` reaches is part of the program.
  std::deque<ValueInfo> values;
  std::deque<Op> ops;

  const ValueInfo& operator[](ValueId id) const { return values[static_cast<std::size_t>(id)]; }
  ValueInfo& operator[](ValueId id) { return values[static_cast<std::size_t>(id)]; }
  const Op& operator[](OpId id) const { return ops[static_cast<std::size_t>(id)]; }
  Op& operator[](OpId id) { return ops[static_cast<std::size_t>(id)]; }
  const Type* type_of(ValueId id) const { return (*this)[id].type; }
};

struct Module {
  std::deque<Function> functions;  // The first is the entry.

  Function& entry() { return functions.front(); }
  const Function& entry() const { return functions.front(); }
  const Function* find(std::string_view name) const;
};

}  // namespace msc::ir
