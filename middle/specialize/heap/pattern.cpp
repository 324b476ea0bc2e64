#include "middle/specialize/heap/pattern.h"

#include <map>

#include "middle/specialize/values/lists.h"
#include "middle/specialize/values/mixed.h"

namespace msc::specialize {
namespace {

using Node = Pattern::Node;

// Walks a pattern and builds each node once, so that sharing and cycles survive. Subclasses say what a leaf becomes.
class Assembler {
 public:
  explicit Assembler(const Pattern& pattern) : pattern_(pattern), built_(pattern.nodes.size()) {}
  virtual ~Assembler() = default;

  Value build(int index) {
    if (index == Pattern::kNone) return {};
    if (built_[index].is_bound()) return built_[index];
    const Node& node = pattern_.nodes[index];
    if (node.kind != Node::Kind::Object) return build_other(node);
    py::check_native_stack();
    const Ref<Object> object = node.value.object()->blank();
    built_[index] = object;  // It may contain itself.
    object->restore(contents_of(node));
    return built_[index] = finish(node, *object);
  }

  virtual Contents contents_of(const Node& node) {
    Contents contents{node.cls, node.layout};
    contents.fields.reserve(node.children.size());
    for (const int child : node.children) contents.fields.push_back(build(child));
    contents.attributes = build(node.attributes);
    return contents;
  }

 protected:
  Identity identity_of(const Node& node) { return {build(node.identity[0]), build(node.identity[1])}; }

  const Pattern& pattern_;

 private:
  virtual Value build_other(const Node& node) = 0;  // One that is not an Object.
  virtual Value finish(const Node& node, Object& object) = 0;

  std::vector<Value> built_;
};

class StagedAssembler final : public Assembler {
 public:
  StagedAssembler(const Pattern& pattern, std::span<const ValueId> leaves, const Instantiation& context)
      : Assembler(pattern), leaves_(leaves), context_(context) {
    ir::Builder& builder = context.trace.builder;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      const std::vector<Pattern::Extent>& extents = pattern.leaves[leaf].extents;
      for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const auto& [outer, like, like_axis] = extents[axis];
        if (outer) builder.assume_dim(leaves[leaf], axis, *outer);
        if (like != Pattern::kNone) builder.assume_dim(leaves[leaf], axis, builder.dim(leaves[like], like_axis));
      }
    }
  }

 private:
  Value build_other(const Node& node) override {
    if (node.kind == Node::Kind::Exact) return node.value;
    if (node.kind == Node::Kind::Number) return to_number(context_.trace.data_of(leaves_[node.leaf], true));
    if (node.kind == Node::Kind::Data) return context_.trace.data_of(leaves_[node.leaf]);
    std::vector<Value> alternatives;
    for (const int child : node.children) alternatives.push_back(build(child));
    if (node.common == Pattern::kNone) return py::make<Choice>(leaves_[node.leaf], std::move(alternatives));
    if (const std::optional<std::int64_t> tag = context_.trace.builder.known_int(leaves_[node.leaf]);
        tag && alternatives[*tag].is_bound())
      return alternatives[*tag];
    const Value& widest = alternatives[node.common];
    DataRef common = ready_scalar_value(widest, *scalar_dtype(widest));
    return py::make<Choice>(leaves_[node.leaf], std::move(alternatives), std::move(common));
  }

  Value finish(const Node& node, Object& object) override {
    for (const Ref<Object>& source : node.sources)
      context_.aliases.link(object, *source, context_.site, context_.in_cycle);
    if (!node.identity.empty()) context_.aliases.identities->set(object, identity_of(node));
    if (context_.mutables && object.is_mutable()) context_.mutables->emplace_back(&object);
    return &object;
  }

  std::span<const ValueId> leaves_;
  const Instantiation& context_;
};

class HostAssembler final : public Assembler {
 public:
  HostAssembler(const Pattern& pattern, std::span<const ir::Tensor> leaves, std::span<Object* const> registers)
      : Assembler(pattern), leaves_(leaves), registers_(registers) {}

  Contents contents_of(const Node& node) override {
    Contents contents = Assembler::contents_of(node);
    if (is_run_time_list(contents))
      unstack_list(contents, [&](Object& array, const Identity& identity) { return only_one(array, identity); });
    return contents;
  }

 private:
  Value build_other(const Node& node) override {
    if (node.kind == Node::Kind::Exact) return node.host == Pattern::kNone ? node.value : registers_[node.host];
    if (node.kind == Node::Kind::Choice) return build(node.children.at(leaves_[node.leaf].int_at(0)));
    const DataRef data = tracing::data_of(leaves_[node.leaf]);
    return node.kind == Node::Kind::Number ? to_number(data) : Value(data);
  }

  // The caller's array, or else the first that was made for this identity.
  Value only_one(Object& array, const Identity& identity) {
    const std::int64_t serial = identity[0].as_int();
    if (serial < 0 && -serial <= std::ssize(pattern_.hosts)) return build(pattern_.hosts[-serial - 1]);
    return arrays_.try_emplace({serial, identity[1].as_int()}, &array).first->second;
  }

  Value finish(const Node& node, Object& object) override {
    if (!node.identity.empty()) return only_one(object, identity_of(node));
    // The library's stand-in for a value that only the run could make, such as a string that it picks from an array.
    if (object.kind() == Kind::Instance && object.cls()->in_library)
      if (Value made = py::call_special(&object, "_after_run"_name); made.is_bound()) return made;
    if (object.kind() == Kind::List && object.cls() == py::types.tuple) return py::make_tuple(object.contents().fields);
    return object.kind() == Kind::Deferred ? perform_call(static_cast<Deferred&>(object).field(0)) : &object;
  }

  std::span<const ir::Tensor> leaves_;
  std::span<Object* const> registers_;
  std::map<std::pair<std::int64_t, std::int64_t>, Value> arrays_;
};

bool same_node(const Node& a, const Node& b) {
  return a.kind == b.kind && a.leaf == b.leaf && a.cls == b.cls && a.layout == b.layout && a.children == b.children &&
         a.attributes == b.attributes && a.common == b.common && a.identity == b.identity &&
         (a.kind != Node::Kind::Exact || same_atom(a.value, b.value));
}

}  // namespace

std::vector<const ir::Type*> Pattern::types() const {
  std::vector<const ir::Type*> types;
  for (const Leaf& leaf : leaves) types.push_back(leaf.type);
  return types;
}

bool Pattern::same_as(const Pattern& other) const {
  return leaves == other.leaves && std::ranges::equal(nodes, other.nodes, same_node) &&
         std::ranges::equal(roots, other.roots, {}, &Root::object, &Root::object);
}

bool Pattern::has_choices(bool counts_mixed) const {
  const auto is_bound = [&](int child) {
    return nodes[child].kind != Node::Kind::Exact || nodes[child].value.is_bound();
  };
  const auto is_older_tensor = [&](int child) {
    return nodes[child].kind == Node::Kind::Exact && as_tensor(nodes[child].value);
  };
  const auto is_mixed = [&](int child) {
    const Node& node = nodes[child];
    if (node.kind == Node::Kind::Exact) return !node.value.is_bound() || scalar_dtype(node.value);
    return node.kind == Node::Kind::Number || is_numpy_scalar_class(node.cls);
  };
  return std::ranges::any_of(nodes, [&](const Node& node) {
    if (!counts_mixed && node.common != kNone && std::ranges::all_of(node.children, is_mixed)) return false;
    return node.kind == Node::Kind::Choice && std::ranges::count_if(node.children, is_bound) > 1 &&
           std::ranges::count_if(node.children, is_bound) > std::ranges::count_if(node.children, is_older_tensor);
  });
}

State instantiate(const Pattern& pattern, std::span<const ValueId> leaves, const Instantiation& context) {
  StagedAssembler assembler(pattern, leaves, context);
  State state;
  for (const Pattern::Root& root : pattern.roots)
    state.heap.push_back({root.object, assembler.contents_of(pattern.nodes[root.node])});
  state.value = assembler.build(pattern.value);
  return state;
}

Value materialize(const Pattern& pattern, std::span<const ir::Tensor> leaves, std::span<Object* const> registers) {
  HostAssembler assembler(pattern, leaves, registers);
  // A write may drop the last reference to an object in a register, so everything is built first.
  HeapDelta writes;
  writes.reserve(pattern.roots.size());
  for (const Pattern::Root& root : pattern.roots)
    writes.push_back({registers[root.host], assembler.contents_of(pattern.nodes[root.node])});
  Value value = assembler.build(pattern.value);
  for (auto& [object, contents] : writes) {
    if (py::Instance* own = object->attributes(); own && own != object.get()) contents.attributes = own;
    if (object->kind() == Kind::Array && (!contents.attributes.is_bound() || object->attributes())) {
      static_cast<Array&>(*object).write(contents.fields[0].as<Data>());  // It may be a view.
    } else {
      object->restore(std::move(contents));
    }
  }
  return value;
}

}  // namespace msc::specialize
