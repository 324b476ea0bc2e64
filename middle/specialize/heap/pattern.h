// The form that several states of the heap have in common, with a hole, called a leaf, wherever they differ or hold
// run-time data. It is how Python objects cross a boundary in the IR, which has only tensors: the leaves are what an If
// yields, a Loop carries, a function takes or a specialization returns, and the objects are rebuilt on the other side.
//
//   state 0    (1, "a", %3)
//   state 1    (2, "a", %7)
//   pattern    (int <leaf 0>, "a", Tensor <leaf 1>)
#pragma once

#include "middle/specialize/heap/aliases.h"

namespace msc::specialize {

struct Pattern {
  static constexpr int kNone = -1;

  struct Node {
    enum class Kind : std::uint8_t {
      Exact,   // One value in every state.
      Number,  // A Python number, whose value is a leaf.
      Data,    // The elements of an array, which are a leaf.
      Object,  // A new object, with a node for each field.
      Choice,  // One of several nodes, picked by a leaf.
    };

    Kind kind;
    Value value;       // What an Exact is, or a blank for an Object.
    int leaf = kNone;  // Of a Number, of Data, or a Choice's tag.
    int host = kNone;  // Of an Exact that is the caller's object: the guard's register for it.
    py::Class* cls = nullptr;
    const void* layout = nullptr;
    std::vector<int> children;  // Fields or alternatives.
    int attributes = kNone;
    std::vector<int> identity;         // Of an array, where that is tracked.
    int common = kNone;                // Of a Choice: the position of an alternative whose value is Choice::common.
    std::vector<Ref<Object>> sources;  // The mutable objects of which an Object is a copy.
  };

  // What a symbolic extent is known to equal: a value from before the states parted, an axis of an earlier leaf, or
  // neither. This keeps `x + y` free of a shape check after a branch that resizes both.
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

  // An object from before the states parted that some of them wrote. It keeps its identity, and `node` gives its
  // new contents.
  struct Root {
    Ref<Object> object;
    int node;
    int host = kNone;
  };

  std::vector<const ir::Type*> types() const;
  // The test for a fixed point: the same nodes and leaf types, whatever IR values fill the leaves.
  bool same_as(const Pattern& other) const;
  // Whether it has a Choice among several values, as opposed to between one and none, or among older tensors. With
  // `counts_mixed`, so does one among scalars that have a common value.
  bool has_choices(bool counts_mixed) const;

  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<Root> roots;
  std::vector<int> hosts;  // The nodes of Identities::hosts.
  int value = kNone;
};

// Where one path has got to: what it wrote, and the value that it computed.
struct State {
  HeapDelta heap;
  Value value;
  ir::Region* region = nullptr;  // The closed region whose values it holds; null for the open one.
  bool goes_on = false;          // It is a loop's back edge, so the loop's body will use what it holds.
};

struct Instantiation {
  Trace& trace;
  Aliases& aliases;
  const void* site = nullptr;  // These two are passed on to Aliases::link.
  bool in_cycle = false;
  std::vector<Ref<Object>>* mutables = nullptr;  // Receives the new mutable objects.
};

// Builds new objects for the pattern, with these IR values of the open region as its leaves.
State instantiate(const Pattern& pattern, std::span<const ValueId> leaves, const Instantiation& context);

// The same after a run, with concrete tensors as the leaves. It writes the caller's objects, and gives the value.
Value materialize(const Pattern& pattern, std::span<const ir::Tensor> leaves, std::span<Object* const> registers);

}  // namespace msc::specialize
