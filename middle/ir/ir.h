// The IR: typed, first-order SSA with structured regions. docs/ir.md describes it.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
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

struct Attributes {
  std::vector<std::int64_t> ints;
  DType dtype = DType::Bool;
  std::string name;
  std::string text;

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
