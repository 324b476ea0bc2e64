// Finds the inputs of a specialization while it runs. The read barrier reports each read of an object that was there
// before the call, and each becomes a check of the Guard. A tensor that is found so, or a number that has varied
// between calls, also becomes a parameter of the IR function: the object holds that parameter instead until the attempt
// ends.
#pragma once

#include <map>
#include <unordered_set>

#include "middle/specialize/cache/guard.h"
#include "middle/specialize/cache/hidden_state.h"
#include "middle/specialize/heap/pattern.h"

namespace msc::specialize {

// For each positional argument, nothing or an entry for each axis: 0 for a static one, -1 for a symbolic one, and a
// positive number for one that is equal wherever the number recurs.
using Signature = std::vector<std::vector<std::int64_t>>;

// Thrown after the policy has changed, to start again.
struct Restart {};

// The numbers, extents and constant arrays that earlier specializations of a function saw, each under a hash of the
// path by which it was reached. One that varies is *promoted*: the next specialization leaves it to run time.
class History {
 public:
  // Whether the value has changed enough to be left to run time. One in another model of the same class is more
  // likely a setting than a variable, so it counts for less.
  bool varies(std::size_t path, std::uint64_t value, const Object* owner);

 private:
  struct Seen {
    std::uint64_t value;
    const Object* owner;
    int changes = 0;
  };

  std::unordered_map<std::size_t, Seen> seen_;
};

class Inputs {
 public:
  struct Options {
    const Signature* signature = nullptr;
    History* history = nullptr;   // Null if nothing is to be promoted.
    bool arguments_only = false;  // Only the arguments' tensors are parameters; see standalone.h.
    std::unordered_set<std::size_t>* used_lists = nullptr;  // Paths of lists that need no tail. If null, none gets one.
    std::optional<HiddenState>* hidden_state = nullptr;     // While it has a value, that is told of each access.
    bool knows_labels = false;                              // An ndarray of signed ints or bools is a constant.
    bool promotes_labels = false;                           // It is one only until it varies.
  };

  Inputs(Trace& trace, const Value& call, Options options);
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs();  // Puts back what was replaced.

  void read(Object& object, py::Name attribute);
  void read_fresh(Object& object, py::Name attribute);  // Of one that the specialization made.
  void write(Object& object);
  bool is_written(const Object& object) const { return written_.contains(&object) || tails_.contains(&object); }
  // What is appended to a list of the caller's goes to its *tail*, which each call makes empty and then adds to the
  // list. So a history may grow without a miss. Any other use of the list restarts, and it then has no tail.
  py::List& tail_of(py::List& list);
  // Whether the value is in scope everywhere, though it may have been made late.
  bool is_parameter(ValueId value) const { return parameters_.contains(value); }
  bool has_promoted() const { return has_promoted_; }
  bool has_read_labels() const { return has_read_labels_; }  // Whether `knows_labels` matters.

  // Makes the pattern name the caller's objects by register, so that it serves any call that passes the guard.
  void detach(Pattern& pattern);
  // Puts the reading of the parameters' extents at the start of the function.
  void finish_function();
  const Guard& guard() const { return guard_; }

 private:
  // How an object was reached.
  struct Route {
    std::size_t path = 0;
    const Object* owner = nullptr;  // The last Instance on the way.
    bool in_library = false;        // Whether the library chose the value, and not the user.
  };
  struct Register {
    Ref<Object> object;
    Route route;
    bool is_pinned = false;
    bool is_read = false;
    std::vector<py::Name> attributes_read;
    const Array* root = nullptr;  // Of an array that was read as a base.
  };

  int add_register(Object& object, Route route);
  int register_of(Object& object);
  void read_address(Object& object);
  void check_addresses(const Pattern& pattern) const;
  void read_attribute(int source, py::Name name);
  void read_whole(int source);
  void read_array(int source, Guard::Views views);
  void note_written_array(int source);
  void declare_arguments(const py::Tuple& call);
  void read_tensors_in(const Value& tree);
  std::vector<std::int64_t> symbolic_axes(const Register& array, const Data& data);
  DataRef tensor_parameter(Guard::Read& read, const Data& data, std::span<const std::int64_t> axes);
  ValueId extent_in_prologue(ValueId tensor, std::size_t axis);
  ValueId add_parameter(const ir::Type* type);
  // May replace `value` by an Unknown.
  Guard::Expected expect(Value& value, const Route& route, bool may_promote);
  bool varies(const Route& route, std::size_t step, std::uint64_t value);
  void replace(Object& object, Contents contents);
  void add_read(Guard::Read read);

  Trace& trace_;
  Options options_;
  Guard guard_;
  std::deque<Register> registers_;
  std::unordered_map<const Object*, int> index_;
  std::unordered_map<const Object*, std::span<const std::int64_t>> declared_;
  std::map<std::int64_t, std::size_t> symbol_numbers_;
  ir::Values symbols_;
  std::unordered_map<const Array*, int> arrays_by_root_;
  std::unordered_set<const Object*> written_;
  std::unordered_map<const Object*, Ref<py::List>> tails_;
  std::unordered_set<ValueId> parameters_;
  std::vector<ir::OpId> prologue_;
  std::vector<int> unread_functions_;
  std::vector<Ref<Object>> addressed_;  // Fresh objects whose address was read. Holding them keeps it theirs.
  HeapDelta originals_;
  bool takes_tensors_ = true;
  bool has_promoted_ = false;
  bool has_read_labels_ = false;
};

}  // namespace msc::specialize
