// What several states of the heap have in common, with a leaf wherever they hold run-time data or differ.
// The leaves are what a region yields, a loop carries, a function takes or a specialization returns.
#pragma once

#include "middle/specialize/heap/aliases.h"

namespace msc::specialize {

struct Pattern {
  static constexpr int kNone = -1;

  struct Node {
    enum class Kind : std::uint8_t { Exact, Number, Data, Object, Choice };

    Kind kind;
    Value value;       // What an Exact is, or a blank for an Object.
    int leaf = kNone;  // Of a Number, of Data, or a Choice's tag.
    int host = kNone;  // Of an Exact that the guard finds anew in each call: its register.
    py::Class* cls = nullptr;
    const void* layout = nullptr;
    std::vector<int> children;  // Fields or alternatives.
    int attributes = kNone;
    std::vector<Ref<Object>> sources;  // The mutable objects that an Object stands for.
  };

  // What is known of a symbolic extent: it is a value from outside, or that of an earlier leaf, or nothing.
  struct Extent {
    std::optional<ValueId> outer;
    int leaf = kNone;
    std::size_t axis = 0;

    bool operator==(const Extent&) const = default;
  };

  struct Leaf {
    const ir::Type* type;
    std::vector<Extent> extents;  // Empty if the type is static.

    bool operator==(const Leaf&) const = default;
  };

  // An older object, and the Object node that has its contents.
  struct Root {
    Ref<Object> object;
    int node;
    int host = kNone;
  };

  std::vector<const ir::Type*> types() const;
  bool same_as(const Pattern& other) const;
  // Whether it has a Choice among several values, as opposed to between one and none, or among older tensors.
  bool has_choices() const;

  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<Root> roots;
  int value = kNone;
};

struct State {
  HeapDelta heap;
  Value value;
  ir::Region* region = nullptr;  // The closed region whose values it holds; null for the open one.
  bool goes_on = false;          // Code that has already been specialized will use what it holds.
};

struct Instantiation {
  Trace& trace;
  Aliases& aliases;
  const void* site = nullptr;
  bool in_cycle = false;
  std::vector<Ref<Object>>* mutables = nullptr;  // Receives the new mutable objects.
};

// New objects for the pattern, around these values in the open region.
State instantiate(const Pattern& pattern, std::span<const ValueId> leaves, const Instantiation& context);

// The same in host code, around concrete tensors. It writes the roots, and gives the value.
Value materialize(const Pattern& pattern, std::span<const ir::Tensor> leaves, std::span<Object* const> registers);

}  // namespace msc::specialize
