// The partial evaluator: it runs one Python call on unknown inputs, and so builds one IR function.
//
// The evaluator does the running. Known values compute as they do in host code, operations on unknowns append IR, and
// where control depends on an unknown the evaluator calls this class, through py::Staging. docs/walkthrough.md follows
// one function through it.
//
//   trace/      operations on tensors, which compute or append IR
//   values/     numbers, strings and lists that are known only at run time
//   heap/       the journal, and the join of several states of the heap
//   control/    branches, loops, calls and exceptions
//   transform/  the regions of grad, jvp and vmap
//   cache/      guards, and the reuse and running of specializations
//
// An attempt ends in one of three ways: with a Specialization; with a Restart, after the Policy has learnt something;
// or with a py::Escape, which says what cannot be compiled.
#pragma once

#include <deque>
#include <unordered_set>

#include "middle/specialize/cache/effects.h"
#include "middle/specialize/cache/inputs.h"
#include "middle/specialize/control/lift.h"
#include "middle/specialize/control/paths.h"
#include "middle/specialize/heap/budget.h"
#include "middle/specialize/heap/join.h"

namespace msc::specialize {

// The optimistic choices that a specialization may make. Each gives smaller or more reusable code, but leaves a value
// to run time that the program may turn out to need sooner. After an escape they are given up, one at a time.
struct Speculations {
  bool natural_powers;  // An int is not raised to a negative power, which would give a float.
  bool usual_dtypes;    // A type that depends on a value is the usual one. See tracing::guess.
  bool promote;         // Numbers and extents that have varied become unknown.
  bool roll;            // Long loops of known length become run-time loops.
  bool outline;         // Recursive functions become IR functions.
  bool stack_lists;     // Lists of different known lengths join as a run-time list.
  bool unknown_labels;  // In plain code, arrays of ints and bools are operands, though they may number groups of data.
  bool promote_labels;  // Once they are not, those that have varied are promoted, as a batch's indices need to be.
};

// What earlier attempts at one call have learnt. Nothing is unlearnt, so restarts come to an end.
struct Policy {
  Speculations allowed{true, true, true, true, true, true, true, true};
  Speculations taken{};
  bool stacks_tuples = false;             // Tuples may have a run-time length. Set when a fixed point needs that.
  bool polls = false;                     // Loops test for Ctrl-C themselves. See control/interrupts.cpp.
  bool exact_views = false;               // See Trace::has_exact_views.
  std::optional<bool> tracks_identities;  // See heap/identities.h. It is tried once, where it is needed.
  bool guards_errors = false;  // Every error is an exit that carries what was written, as if a `finally` waited.
  std::unordered_set<const py::Code*> outlined;  // Functions whose recursion inlining cannot end.
  std::unordered_set<std::size_t> used_lists;    // See Inputs::tail_of.
  NoMergeSets no_merge;
  std::set<AliasClass> written;  // The classes that the program writes in place, or tests with `is`.
  Budget budget;
};

struct Specialization {
  Guard guard;
  ir::Module module;
  Pattern result;  // The returned value, and the writes to the caller's objects.
  Effects effects;
  bool only_raises = false;       // It is sure to raise, and is not worth compiling.
  bool has_side_effects = false;  // It writes or handles exceptions, which a trap would skip.
};

class Specializer final : public py::Staging {
 public:
  Specializer(const Value& call, Policy& policy, Inputs::Options options);
  Specializer(const Specializer&) = delete;
  Specializer& operator=(const Specializer&) = delete;
  ~Specializer() override;

  static Specializer& current() { return static_cast<Specializer&>(*py::staging); }

  Specialization run();

  void will_write(Object& object) override;
  void did_read(Object& object, py::Name attribute) override;
  Flow branch(const Value& condition, FunctionRef<Flow(bool)> arm) override;
  Value split(const Value& choice, FunctionRef<Value(const Value&)> use) override;
  Flow split_flow(const Value& choice, FunctionRef<Flow(const Value&)> use) override;
  Value bound(const Value& choice, FunctionRef<void()> raise_unbound) override;
  Value pick(const Value& index, std::span<const Value> items) override;
  Flow loop(const py::Loop& loop) override;
  Value call(py::Function& function, py::Frame& frame) override;
  Flow intercept(FunctionRef<Flow()> body, FunctionRef<Flow(Flow, const Value&)> after,
                 bool handles_interrupt) override;
  std::size_t depth() const override { return trace.builder.depth(); }
  Value unary(py::UnaryOp op, const Value& operand) override;
  Value binary(py::BinaryOp op, const Value& left, const Value& right) override;
  Value compare(py::CompareOp op, const Value& left, const Value& right) override;
  Value numeric(std::string_view function, std::span<const Value> operands) override;
  Value text_call(const Value& function, const py::Args& args) override;
  void print(const Value& print, const py::Args& args) override;

  // Runs `body`, and then joins the forks that it left open. An exception is one of the exits.
  Exits converge(FunctionRef<Exits()> body);
  Exits evaluate(FunctionRef<Value()> body);  // The same for an expression, whose value leaves by Flow::Next.
  // The reverse: goes on along the preferred exit, or else along another, and opens a fork in which the rest wait.
  // Throws if that exit is Raise.
  Exit resume(Exits exits, Flow preferred);
  // Runs each arm from the present state of the heap, and comes back to that state.
  Fork explore(ValueId tag, std::size_t count, FunctionRef<Exits(std::size_t)> arm);
  // Appends the If, and ends the fork's scope.
  Exits join_arms(Fork& fork);
  // Closes the open region, and takes the heap back to the scope's start.
  Arm close_arm(const Scope& scope, Exits exits);

  Scope open_scope();
  Savepoint savepoint();
  void roll_back(const Savepoint& savepoint);  // It stays in force.
  void commit(const Savepoint& savepoint) { journal.release(savepoint.scope.mark); }
  JoinOptions join_options(const Scope& scope, const void* site);
  Instantiation instantiation(const void* site) { return {trace, aliases, site}; }
  std::size_t op_count() const { return trace.function.ops.size() - discarded_ops_; }
  std::size_t splits() const { return splits_; }
  void check_size() const;  // Escapes if the IR has grown too large.
  // For a copy whose identity cannot be followed: restarts without them, if they are tracked.
  void give_up_identities();
  // For a fixed point that is not reached: restarts if the policy can still be widened, and otherwise escapes.
  [[noreturn]] void fail_to_settle(std::string reason);
  // Appends a Raise of the exception. `is_sure` is false in a region that may not run, though no condition guards it.
  void raise_at_run_time(const Value& exception, bool is_sure = true);
  void raise_if_only(Exits& exits);  // If they are only an exception: appends its Raise, and leaves none.
  // At the start of a trip or of a recursive function: raises KeyboardInterrupt if one is pending at run time.
  void poll_interrupt();

  // Runs `body` so that an exception becomes a value, which can leave a region. `unpack` raises it again.
  Value outcome_of(FunctionRef<Value()> body);
  Value unpack(const Value& outcome);

  // While it lives, the evaluator is in a region that no exit can leave: a function's or a transformation's.
  class IsolatedRegion {
   public:
    // With `passes_exceptions`, the region's code runs under outcome_of().
    IsolatedRegion(Specializer& specializer, bool passes_exceptions);
    IsolatedRegion(const IsolatedRegion&) = delete;
    IsolatedRegion& operator=(const IsolatedRegion&) = delete;
    ~IsolatedRegion();

   private:
    Specializer& specializer_;
    int handlers_;
    int hidden_;
  };

  Policy& policy;
  Trace trace{Trace::Mode::Staged};
  Inputs inputs;
  Journal journal;
  Aliases aliases{journal};
  const JoinContext context{trace, journal, aliases, inputs, policy.budget};
  std::vector<OutlinedFunction> functions;
  std::vector<const void*> rolled_loops;     // The sites of those that the evaluator is in.
  std::uint32_t loop_epoch = UINT32_MAX;     // Of the outermost of them.
  std::uint32_t trip_epoch = 0;              // Of the innermost of them, or of the outlined function.
  std::optional<std::int64_t> rolled_trips;  // Of the innermost, if they are known.
  std::unordered_set<const void*> unrollable_loops;
  std::int64_t trips_run = 0;  // By the evaluator, in all loops. They take time, though they may leave no IR.
  // Classes of which a loop may alias more than Aliases has linked. A write to one restarts, to link them all.
  std::set<AliasClass> untraced;
  std::unordered_set<const Object*> read_items;  // What has come out of a run-time list.
  bool stores_shared_items = false;              // Some run-time list holds a copy of an object that has other holders.

 private:
  struct ActiveCall {
    const py::Code* code;
    std::size_t fingerprint;
    std::size_t conditions;  // How many run-time conditions surround it.
    std::size_t first_op;
    std::int64_t number;  // Among all the calls that the evaluator has run.
    int isolation_depth;
  };
  struct Outline;

  Exit fork(ValueId tag, std::size_t count, FunctionRef<Exits(std::size_t)> arm);
  Exit fork_choice(const Value& choice, FunctionRef<Exits(const Value&)> use);
  Fork open_fork(ValueId tag, std::size_t count);
  std::optional<std::size_t> known_arm(ValueId tag) const;
  bool guess(const Value& condition);
  std::size_t conditions() const { return forks_.size() + rolled_loops.size(); }

  Value inline_call(py::Frame& frame);
  void notice_recursion(const ActiveCall& call);
  Value call_outlined(py::Frame& frame, std::size_t fingerprint);
  bool define_outlined(Outline& outline, const Savepoint& start);
  Value append_call(Outline& outline, const Value& arguments);

  void append_effect(Opcode code, const State& state, Effects::Site site, ir::Attributes attributes, ir::Values shown);
  JoinOptions for_host() const { return {.epoch = journal.start().epoch, .first_value = 0, .for_host = true}; }
  HeapDelta host_writes();
  Pattern join_result(Exit exit);
  void check_identities(const Joined& joined);
  void check_published_views(std::span<const Object* const> published);
  void check_aliases();
  void note_identity(const Object& a, const Object& b);
  void learn_from(const NoMergeSets& refinement);
  std::set<AliasClass> no_merge_at(const void* site) const;

  Value call_;
  Inputs::Options options_;
  std::deque<Fork> forks_;  // Each has one arm open.
  std::vector<ActiveCall> calls_;
  std::vector<Outline*> outlines_;
  std::vector<const py::Frame*> intercepting_;
  std::set<AliasClass> no_merge_in_loop_;
  std::unordered_set<const Object*> copied_views_;
  Effects effects_;
  std::size_t discarded_ops_ = 0;
  std::int64_t calls_run_ = 0;
  std::unordered_set<ValueId> choice_tags_;
  std::size_t splits_ = 0;  // The Ifs on those whose arms do different work.
  std::size_t host_depth_ = py::current_places().size();
  int isolation_depth_ = 0;
  int hidden_handlers_ = 0;  // Those outside an IsolatedRegion, which no exception in it can reach.
  int interrupt_handlers_ = 0;
  bool has_written_ = false;   // To an object of the host's.
  bool has_handlers_ = false;  // Around any operation.
  Value sure_exception_;       // One that is raised under no condition.
  std::string entry_name_ = "main";
};

}  // namespace msc::specialize
