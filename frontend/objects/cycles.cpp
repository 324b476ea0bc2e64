// An object with more references than other objects account for is held from outside the heap. What none of those
// reaches is garbage. A reference that Object::contents() does not show therefore counts as one from outside.
#include "frontend/objects/cycles.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "frontend/objects/staging.h"

namespace msc::py {
namespace {

constexpr std::size_t kLeastGrowth = 50'000;     // In objects.
constexpr std::size_t kMemoryCheckPeriod = 128;  // In objects, each of which may hold a large buffer.
constexpr std::size_t kLeastMemoryGrowth = std::size_t{128} << 20;

bool is_collecting = false;
std::size_t object_limit = kLeastGrowth;
std::size_t memory_limit = kLeastMemoryGrowth;

std::size_t resident_bytes() {
  static const int statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::array<char, 64> text{};
  if (pread(statm, text.data(), text.size() - 1, 0) <= 0) return 0;
  char* second = nullptr;
  std::strtoull(text.data(), &second, 10);
  return std::strtoull(second, nullptr, 10) * static_cast<std::size_t>(getpagesize());
}

// An object with no references is being made or destroyed.
bool may_be_in_cycle(Object& object) {
  const Kind kind = object.kind();
  if (object.references() == 0 || kind >= Kind::Data) return false;
  if (kind == Kind::Str || kind == Kind::Bytes || kind == Kind::BigInt) return object.attributes() != nullptr;
  return kind != Kind::Class && kind != Kind::Module && kind != Kind::Native;
}

// The references between objects. While it lives, each object's `mark` is its index here.
class HeapGraph {
 public:
  HeapGraph() {
    for_each_object([&](Object& object) {
      if (!may_be_in_cycle(object)) return;
      nodes_.push_back({&object, object.references(), object.mark, 0});
      object.mark = static_cast<std::uint32_t>(nodes_.size() - 1);
    });
    for (Node& node : nodes_) {
      const Contents contents = node.object->contents();
      for (const Value& field : contents.fields) add_edge(field);
      add_edge(contents.attributes);
      node.edges_end = edges_.size();
      work_ += contents.fields.size() + 1;
    }
  }
  HeapGraph(const HeapGraph&) = delete;
  HeapGraph& operator=(const HeapGraph&) = delete;
  ~HeapGraph() {
    for (const Node& node : nodes_) node.object->mark = node.old_mark;
  }

  // Takes one reference to `object` not to come from outside. Gives whether it is in the graph.
  bool discount(const Object& object) {
    if (object.mark >= nodes_.size() || nodes_[object.mark].object != &object) return false;
    --nodes_[object.mark].outside_references;
    return true;
  }

  std::size_t work() const { return work_; }

  std::vector<Ref<Object>> unreachable() {
    std::vector<std::uint32_t> reached;
    for (const Node& node : nodes_) {
      if (node.outside_references != 0) reached.push_back(node.object->mark);
    }
    while (!reached.empty()) {
      const std::uint32_t index = reached.back();
      reached.pop_back();
      for (std::size_t edge = index == 0 ? 0 : nodes_[index - 1].edges_end; edge < nodes_[index].edges_end; ++edge) {
        if (std::exchange(nodes_[edges_[edge]].outside_references, 1) == 0) reached.push_back(edges_[edge]);
      }
    }
    std::vector<Ref<Object>> garbage;
    for (const Node& node : nodes_) {
      if (node.outside_references == 0) garbage.emplace_back(node.object);
    }
    return garbage;
  }

 private:
  struct Node {
    Object* object;
    std::uint32_t outside_references;
    std::uint32_t old_mark;
    std::size_t edges_end;
  };

  void add_edge(const Value& target) {
    if (target.is_object() && discount(*target.object())) edges_.push_back(target.object()->mark);
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> edges_;
  std::size_t work_ = 0;
};

// The next collection waits for as much growth as pays for this one.
std::vector<Ref<Object>> find_garbage(const std::vector<Ref<Object>>& held_here) {
  HeapGraph graph;
  for (const auto& object : held_here) graph.discount(*object);
  std::vector<Ref<Object>> garbage = graph.unreachable();
  object_limit = live_objects - garbage.size() + std::max(kLeastGrowth, (graph.work() - garbage.size()) / 2);
  return garbage;
}

bool has_finalizer(const Object& object) {
  return object.kind() == Kind::Generator || (object.kind() == Kind::Instance && object.cls()->has_finalizer);
}

// Every cycle passes through an object of one of these kinds.
void empty(Object& object) {
  switch (object.kind()) {
    case Kind::Instance:
    case Kind::Exception: object.restore({.cls = types.object, .layout = Layout::empty()}); return;
    case Kind::List:
    case Kind::Dict: object.restore({.cls = object.cls()}); return;
    case Kind::Cell: static_cast<Cell&>(object).set({}); return;
    default: return;
  }
}

std::size_t free_garbage() {
  std::vector<Ref<Object>> garbage = find_garbage({});
  const std::size_t count = garbage.size();
  if (std::ranges::any_of(garbage, [](const auto& object) { return has_finalizer(*object); })) {
    for (const auto& object : garbage) {
      if (has_finalizer(*object)) finalize(*object);
    }
    garbage = find_garbage(garbage);  // A finalizer may have made an object reachable again.
  }
  for (const auto& object : garbage) empty(*object);
  return count;
}

}  // namespace

void finalize(Object& object) noexcept {
  bool is_interrupted = take_interrupt();  // Ctrl-C must neither prevent a finalizer, nor be ignored with its errors.
  try {
    call_special(&object, object.kind() == Kind::Generator ? "close"_name : "__del__"_name);
  } catch (const Error& error) {
    is_interrupted |= error.is("KeyboardInterrupt");
    const std::string text =
        fmt::format("Exception ignored in a finalizer of '{}': {}\n", type_name(&object), describe(*error.exception));
    std::fputs(text.c_str(), stderr);
  } catch (const std::bad_alloc&) {
    std::fputs("Exception ignored in a finalizer: MemoryError\n", stderr);
  }
  if (is_interrupted) interrupt_flag = 1;
}

void finalize_all() {
  static auto& living = *new std::vector<Ref<Object>>;  // Never released, so that none is finalized twice.
  for_each_object([&](Object& object) {
    if (object.references() > 0 && object.born == 0 && has_finalizer(object)) living.emplace_back(&object);
  });
  // The library's objects are files, to which the program's own finalizers may still write.
  std::ranges::stable_partition(
      living, [](const auto& object) { return object->kind() == Kind::Generator || !object->cls()->in_library; });
  for (const auto& object : living) finalize(*object);
}

std::size_t collect_cycles() {
  if (staging || interpreter.clock.epoch != 0 || is_collecting) return 0;
  const ScopedValue collecting(is_collecting, true);
  const std::size_t count = free_garbage();
  const std::size_t resident = resident_bytes();
  memory_limit = resident + std::max(kLeastMemoryGrowth, resident / 2);
  next_consideration = live_objects + kMemoryCheckPeriod;
  return count;
}

void consider_collecting() {
  // With many objects, a few more say little, and the check would be what costs.
  next_consideration = live_objects + std::max(kMemoryCheckPeriod, live_objects / 1024);
  if (collects_automatically && (live_objects > object_limit || resident_bytes() > memory_limit)) collect_cycles();
}

}  // namespace msc::py
