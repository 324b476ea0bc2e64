#include "middle/passes/defer_products.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/renormalize/dataflow.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;

constexpr std::int64_t kLeastElements = 4096;  // A smaller sum stays in the L1 cache, where adding to it is cheap.
constexpr std::int64_t kBufferRows = 128;
constexpr std::int64_t kLeastProductsInBuffer = 4;

using Node = std::pair<const Function*, ValueId>;  // A value of any function of the module.
using Nodes = std::set<Node>;

struct Summand {
  const Op* product;
  bool transposed;
};

// An Add whose operand `side` is the running sum, and whose other operand is a sum of products that nothing else reads.
struct Accumulation {
  std::size_t side;
  std::vector<Summand> summands;
};

// The graph along which a running sum travels: an edge for each accumulation, and for each copy that a branch, a loop
// or a call makes. Any other use *reads* the sum, and needs its total.
class Flow {
 public:
  explicit Flow(Module& module) {
    for (Function& function : module.functions) {
      for_each_use(function, function.body, [&](ValueId& value) { ++uses_[{&function, value}]; });
      find_accumulations(function, function.body);
    }
    if (accumulations.empty()) return;
    for (const Function& function : module.functions)
      walk(function, function.body, [&](OpId, const Op& op) { connect(module, function, op); });
    for (const ValueId result : module.entry().body.yields) read.insert({&module.entry(), result});
  }

  Nodes reach(Node start, bool forward) const {
    Nodes reached{start};
    for (std::vector<Node> pending{start}; !pending.empty();) {
      const auto [first, last] = (forward ? next_ : previous_).equal_range(pending.back());
      pending.pop_back();
      for (auto edge = first; edge != last; ++edge)
        if (reached.insert(edge->second).second) pending.push_back(edge->second);
    }
    return reached;
  }

  std::map<Node, Accumulation> accumulations;  // By result.
  Nodes read;

 private:
  // Whether the value is a sum of products, perhaps transposed, that is made in this region and has no other use.
  bool collect(const Function& function, const Region& region, ValueId value, bool transposed,
               std::vector<Summand>& summands) {
    const Op* op = producer(function, value);
    if (!op || (op->code != MatMul && op->code != Transpose && op->code != Add) || uses_[{&function, value}] != 1)
      return false;
    if (summands.size() > kBufferRows || std::ranges::count(region.ops, function[value].op) == 0) return false;
    if (op->code == MatMul) summands.push_back({op, transposed});
    if (op->code == Transpose) transposed ^= op->attributes.permutation()[0] == 1;
    return op->code == MatMul || std::ranges::all_of(op->operands, [&](ValueId operand) {
             return collect(function, region, operand, transposed, summands);
           });
  }

  void find_accumulations(const Function& function, const Region& region) {
    for (const OpId id : region.ops) {
      const Op& op = function[id];
      for (const Region& inner : op.regions) find_accumulations(function, inner);
      if (op.code != Add) continue;
      const Type* type = function.type_of(op.results[0]);
      const bool is_wide_float = type->dtype == DType::F32 || type->dtype == DType::F64;
      if (!is_wide_float || type->rank() != 2 || type->count() < kLeastElements) continue;
      for (const std::size_t side : {0, 1}) {
        Accumulation found{side};
        if (collect(function, region, op.operands[1 - side], false, found.summands))
          accumulations.emplace(Node{&function, op.results[0]}, std::move(found));
      }
    }
  }

  void link(Node from, Node to) {
    next_.emplace(from, to);
    previous_.emplace(to, from);
  }

  void connect(const Module& module, const Function& function, const Op& op) {
    if (op.code == If || op.code == Loop)
      return renormalize::for_each_copy(function, op,
                                        [&](ValueId from, ValueId to) { link({&function, from}, {&function, to}); });
    if (op.code == Test) return;
    if (op.code == Call) {
      const Function* callee = module.find(op.attributes.name);
      for (std::size_t i = 0; i < op.operands.size(); ++i)
        link({&function, op.operands[i]}, {callee, callee->body.arguments[i]});
      for (std::size_t i = 0; i < op.results.size(); ++i)
        link({callee, callee->body.yields[i]}, {&function, op.results[i]});
      return;
    }
    const auto found = op.code == Add ? accumulations.find({&function, op.results[0]}) : accumulations.end();
    if (found != accumulations.end()) return link({&function, op.operands[found->second.side]}, found->first);
    for (const ValueId operand : op.operands) read.insert({&function, operand});
    for (const Region& region : op.regions)
      for (const ValueId value : region.yields) read.insert({&function, value});
  }

  std::map<Node, int> uses_;
  std::multimap<Node, Node> next_, previous_;
};

// For each sum that is deferred, the rows of its buffers.
using Deferrals = std::map<Node, std::int64_t>;

// Defers an accumulation and every value that its result flows into. That pays only if the result flows back into the
// accumulation, with nothing reading it on the way, and if the products are thin and all of one depth.
void choose(const Module& module, const Flow& flow, Node sum, Deferrals& deferrals) {
  const Function& owner = *sum.first;
  const Accumulation& accumulation = flow.accumulations.at(sum);
  const Nodes later = flow.reach(sum, /*forward=*/true);
  if (!later.contains({&owner, producer(owner, sum.second)->operands[accumulation.side]})) return;
  const Nodes earlier = flow.reach(sum, /*forward=*/false);
  const std::int64_t depth = owner.type_of(accumulation.summands[0].product->operands[0])->shape[1];
  if (depth < 1 || depth * kLeastProductsInBuffer > kBufferRows) return;

  for (const Node& node : later) {
    const Function& function = *node.first;
    const bool is_argument = !producer(function, node.second);
    if (function.type_of(node.second) != owner.type_of(sum.second)) return;
    if (flow.read.contains(node) && (is_argument || earlier.contains(node))) return;
    if (&function == &module.entry() && std::ranges::count(function.body.arguments, node.second) > 0) return;
    const auto found = flow.accumulations.find(node);
    if (found == flow.accumulations.end()) continue;
    for (const Summand& summand : found->second.summands)
      for (const std::size_t i : {0, 1})
        if (const Type* factor = function.type_of(summand.product->operands[i]);
            !factor->is_static() || factor->shape[1 - i] != depth)
          return;
  }
  const std::int64_t rows = kBufferRows / depth * depth;
  const auto agrees = [&](const Node& node) { return !deferrals.contains(node) || deferrals.at(node) == rows; };
  if (std::ranges::all_of(later, agrees))
    for (const Node& node : later) deferrals[node] = rows;
}

// Gives each deferred sum of a function its pending rows, as three more values wherever the sum is passed or returned.
class Rewriter {
 public:
  Rewriter(const Module& module, Function& function, const Flow& flow, const Deferrals& deferrals,
           const std::map<const Function*, Values>& parameters)
      : module_(module), f_(function), flow_(flow), deferrals_(deferrals), parameters_(parameters) {}

  void run() {
    rewrite(f_.body);
    if (&f_ == &module_.entry()) return use_totals(f_.body.yields);
    pass_pending(f_.body.yields, f_, Values(f_.body.yields));
    for (std::size_t i = f_.result_types.size(); i < f_.body.yields.size(); ++i)
      f_.result_types.push_back(f_.type_of(f_.body.yields[i]));
  }

 private:
  using Pending = std::array<ValueId, 3>;  // The left and right buffers, and the rows in use.
  using Types = std::vector<const Type*>;

  bool is_deferred(ValueId value) const { return deferrals_.contains({&f_, value}); }

  Types pending_types(const Function& function, ValueId sum) const {
    const Type* type = function.type_of(sum);
    const std::int64_t rows = deferrals_.at({&function, sum});
    return {Type::tensor(type->dtype, Extents{rows, type->shape[0]}),
            Type::tensor(type->dtype, Extents{rows, type->shape[1]}), Type::scalar(DType::I64)};
  }

  ValueId index(std::int64_t number) { return new_index(f_, number); }

  ValueId apply(Opcode code, Values operands, const Type* type, std::vector<std::int64_t> ints = {}) {
    ops_.push_back(new_op(f_, code, std::move(operands), {type}, {.ints = std::move(ints)}, location_));
    return f_[ops_.back()].results[0];
  }

  ValueId transpose(ValueId matrix) {
    const Type* type = f_.type_of(matrix);
    return apply(Transpose, {matrix}, Type::tensor(type->dtype, Extents{type->shape[1], type->shape[0]}), {1, 0});
  }

  ValueId add_product(ValueId sum, ValueId left, ValueId right) {
    const Type* type = f_.type_of(sum);
    return apply(Add, {sum, apply(MatMul, {transpose(left), right}, type)}, type);
  }

  // The pending rows of a value that flows into `target`. A value that is not deferred has none.
  Pending pending_of(ValueId value, const Function& function, ValueId target) {
    if (is_deferred(value)) return pending_.at(value);
    const Types types = pending_types(function, target);
    return {new_undef(f_, types[0]), new_undef(f_, types[1]), index(0)};
  }

  // Appends to a list of operands or yields the pending rows of each that flows into a deferred sum.
  void pass_pending(Values& sources, const Function& function, const Values& targets) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      if (deferrals_.contains({&function, targets[i]}))
        for (const ValueId value : pending_of(sources[i], function, targets[i])) sources.push_back(value);
  }

  // Gives each deferred sum among a region's arguments, or an operation's results, a Pending that `define` makes.
  void define_pending(const Values& sums, FunctionRef<ValueId(const Type*)> define) {
    for (const ValueId sum : Values(sums)) {
      if (!is_deferred(sum)) continue;
      const Types types = pending_types(f_, sum);
      pending_[sum] = {define(types[0]), define(types[1]), define(types[2])};
    }
  }

  // Replaces each deferred sum that is about to be read by its total.
  void use_totals(Values& values) const {
    for (ValueId& value : values)
      if (const auto found = totals_.find(value); found != totals_.end()) value = found->second;
  }

  // Replaces an accumulation by a store and a flush for each product. The last flush takes over the Add's result.
  void accumulate(OpId id, const Accumulation& accumulation) {
    const ValueId result = f_[id].results[0];
    const Types types{f_.type_of(result), Type::scalar(DType::I64)};
    ValueId sum = f_[id].operands[accumulation.side];
    auto [left, right, rows] = pending_of(sum, f_, result);
    for (const Summand& summand : accumulation.summands) {
      Values factors = summand.product->operands;
      use_totals(factors);
      factors[0] = transpose(factors[0]);
      if (summand.transposed) std::swap(factors[0], factors[1]);
      left = apply(Update, {left, factors[0], rows, index(0)}, f_.type_of(left), {1, 1});
      right = apply(Update, {right, factors[1], rows, index(0)}, f_.type_of(right), {1, 1});
      rows = apply(Add, {rows, index(f_.type_of(factors[0])->shape[0])}, types[1]);
      const ValueId is_full = apply(Eq, {rows, index(f_.type_of(left)->shape[0])}, Type::scalar(DType::Bool));

      std::vector<OpId> outer = std::exchange(ops_, {});
      Region flush{.yields = {add_product(sum, left, right), index(0)}};
      flush.ops = std::exchange(ops_, std::move(outer));
      Op& branch = f_[ops_.emplace_back(new_op(f_, If, {is_full}, types, {}, location_))];
      branch.regions = {{.yields = {sum, rows}}, std::move(flush)};
      sum = branch.results[0];
      rows = branch.results[1];
    }
    f_[ops_.back()].results[0] = result;
    f_[result].op = ops_.back();
    pending_[result] = {left, right, rows};
  }

  // Computes the total of a deferred sum: itself, plus the product of the rows that are still pending.
  void add_total(ValueId sum) {
    const Pending& parts = pending_.at(sum);
    const auto used_rows = [&](ValueId buffer) {
      const Type* type = f_.type_of(buffer);
      return apply(Slice, {buffer, index(0), index(0), parts[2], index(type->shape[1])},
                   Type::tensor(type->dtype, Extents{kSymbolic, type->shape[1]}), {1, 1});
    };
    const ValueId left = used_rows(parts[0]);
    totals_[sum] = add_product(sum, left, used_rows(parts[1]));
  }

  void rewrite_control(OpId id) {
    Op& op = f_[id];
    if (op.code == Call) {
      const Function& callee = *module_.find(op.attributes.name);
      pass_pending(op.operands, callee, parameters_.at(&callee));
    }
    for (Region& region : op.regions) {
      const Values arguments = region.arguments;
      rewrite(region);
      pass_pending(region.yields, f_, op.code == Loop ? arguments : op.results);
      if (op.code != Loop) continue;
      pass_pending(op.operands, f_, arguments);
      Values tested = op.results;
      Values& passed = f_[region.ops[test_position(f_, op)]].operands;
      tested.insert(tested.begin(), passed[0]);
      pass_pending(passed, f_, tested);
    }
    define_pending(op.results, [&](const Type* type) { return add_result(f_, id, type); });
    ops_.push_back(id);
  }

  void rewrite(Region& region) {
    define_pending(region.arguments,
                   [&](const Type* type) { return region.arguments.emplace_back(new_argument(f_, type)); });
    std::vector<OpId> outer = std::exchange(ops_, {});
    for (const OpId id : region.ops) {
      const Values results = f_[id].results;
      const Opcode code = f_[id].code;
      location_ = f_[id].location;
      if (code == If || code == Loop || code == Call) {
        rewrite_control(id);
      } else if (code == Add && is_deferred(results[0])) {
        accumulate(id, flow_.accumulations.at({&f_, results[0]}));
      } else {
        if (code != Test) use_totals(f_[id].operands);
        ops_.push_back(id);
      }
      for (const ValueId result : results)
        if (is_deferred(result) && flow_.read.contains({&f_, result})) add_total(result);
    }
    region.ops = std::exchange(ops_, std::move(outer));
  }

  const Module& module_;
  Function& f_;
  const Flow& flow_;
  const Deferrals& deferrals_;
  const std::map<const Function*, Values>& parameters_;
  std::map<ValueId, Pending> pending_;
  std::map<ValueId, ValueId> totals_;  // Of the deferred sums that are read.
  std::vector<OpId> ops_;
  const Location* location_ = nullptr;
};

// Whether the module has a loop or a call, and neither kernels nor a recursive entry, whose signature must stay.
bool may_defer(const Module& module) {
  bool repeats = module.functions.size() > 1, is_plain = true;
  for (const Function& function : module.functions) {
    walk(function, function.body, [&](OpId, const Op& op) {
      repeats |= op.code == Loop;
      is_plain &= op.code != Kernel && (op.code != Call || op.attributes.name != module.entry().name);
    });
  }
  return repeats && is_plain;
}

}  // namespace

bool defer_products(Module& module) {
  if (!may_defer(module)) return false;
  const Flow flow(module);
  Deferrals deferrals;
  for (const Function& function : module.functions) {
    walk(function, function.body, [&](OpId, const Op& op) {
      if (op.code != Add) return;
      const Node sum{&function, op.results[0]};
      if (flow.accumulations.contains(sum) && !deferrals.contains(sum)) choose(module, flow, sum, deferrals);
    });
  }
  if (deferrals.empty()) return false;
  std::map<const Function*, Values> parameters;  // As they are before any function is rewritten.
  for (const Function& function : module.functions) parameters[&function] = function.body.arguments;
  for (Function& function : module.functions) Rewriter(module, function, flow, deferrals, parameters).run();
  return true;
}

}  // namespace msc::passes
