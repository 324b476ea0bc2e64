#include "middle/passes/defer_products.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "middle/ir/walk.h"
#include "middle/renormalize/dataflow.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;

constexpr std::int64_t kLeastElements = 4096;  // A smaller sum stays in the L1 cache, where adding to it is cheap.
constexpr std::int64_t kBufferRows = 128;
constexpr std::int64_t kLeastProductsInBuffer = 4;

using Place = std::pair<const Function*, ValueId>;
using Places = std::set<Place>;

struct Summand {
  const Op* product;
  bool transposed;
};

// An Add of products to operand `side`.
struct Accumulation {
  std::size_t side;
  std::vector<Summand> summands;
};

// How the values of a module flow into each other by copies and accumulations, and which are read in any other way.
class Flow {
 public:
  explicit Flow(const Module& module) {
    for (const Function& function : module.functions) {
      count_uses(function, function.body);
      find_accumulations(function, function.body);
    }
    if (accumulations.empty()) return;
    for (const Function& function : module.functions)
      walk(function, function.body, [&](OpId, const Op& op) { connect(module, function, op); });
    for (const ValueId result : module.entry().body.yields) read.insert({&module.entry(), result});
  }

  Places reach(Place start, bool forward) const {
    Places reached{start};
    for (std::vector<Place> pending{start}; !pending.empty();) {
      const auto [first, last] = (forward ? next_ : previous_).equal_range(pending.back());
      pending.pop_back();
      for (auto edge = first; edge != last; ++edge)
        if (reached.insert(edge->second).second) pending.push_back(edge->second);
    }
    return reached;
  }

  std::map<Place, Accumulation> accumulations;  // By result.
  Places read;

 private:
  void count_uses(const Function& function, const Region& region) {
    for (const ValueId value : region.yields) ++uses_[{&function, value}];
    for (const OpId id : region.ops) {
      for (const ValueId value : function[id].operands) ++uses_[{&function, value}];
      for (const Region& inner : function[id].regions) count_uses(function, inner);
    }
  }

  bool collect(const Function& function, const Region& region, ValueId value, bool transposed,
               std::vector<Summand>& summands) {
    const Op* op = producer(function, value);
    if (!op || (op->code != MatMul && op->code != Transpose && op->code != Add) || uses_[{&function, value}] != 1)
      return false;
    if (summands.size() > kBufferRows || std::ranges::count(region.ops, function[value].op) == 0) return false;
    if (op->code == MatMul) summands.push_back({op, transposed});
    if (op->code == Transpose) transposed ^= op->attributes.ints[0] == 1;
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
          accumulations.emplace(Place{&function, op.results[0]}, std::move(found));
      }
    }
  }

  void link(Place from, Place to) {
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

  std::map<Place, int> uses_;
  std::multimap<Place, Place> next_, previous_;
};

// For each sum that is deferred, the rows of its buffers.
using Deferrals = std::map<Place, std::int64_t>;

// Adds all that the accumulation's result flows into, if it comes round again with nothing reading it on the way.
void choose(const Module& module, const Flow& flow, Place seed, Deferrals& deferrals) {
  const Function& home = *seed.first;
  const Accumulation& accumulation = flow.accumulations.at(seed);
  const Places later = flow.reach(seed, /*forward=*/true);
  if (!later.contains({&home, producer(home, seed.second)->operands[accumulation.side]})) return;
  const Places earlier = flow.reach(seed, /*forward=*/false);
  const std::int64_t depth = home.type_of(accumulation.summands[0].product->operands[0])->shape[1];
  if (depth < 1 || depth * kLeastProductsInBuffer > kBufferRows) return;

  for (const Place& place : later) {
    const Function& function = *place.first;
    const bool is_argument = !producer(function, place.second);
    if (function.type_of(place.second) != home.type_of(seed.second)) return;
    if (flow.read.contains(place) && (is_argument || earlier.contains(place))) return;
    if (&function == &module.entry() && std::ranges::count(function.body.arguments, place.second) > 0) return;
    const auto found = flow.accumulations.find(place);
    if (found == flow.accumulations.end()) continue;
    for (const Summand& summand : found->second.summands)
      for (const std::size_t i : {0, 1})
        if (const Type* factor = function.type_of(summand.product->operands[i]);
            !factor->is_static() || factor->shape[1 - i] != depth)
          return;
  }
  const std::int64_t rows = kBufferRows / depth * depth;
  const auto agrees = [&](const Place& place) { return !deferrals.contains(place) || deferrals.at(place) == rows; };
  if (std::ranges::all_of(later, agrees))
    for (const Place& place : later) deferrals[place] = rows;
}

// Gives each deferred sum of a function three companions, which travel with it.
class Rewriter {
 public:
  Rewriter(const Module& module, Function& function, const Flow& flow, const Deferrals& deferrals,
           const std::map<const Function*, Region>& signatures)
      : module_(module), f_(function), flow_(flow), deferrals_(deferrals), signatures_(signatures) {}

  void run() {
    rewrite(f_.body);
    if (&f_ == &module_.entry()) return settle(f_.body.yields);
    pass_on(f_.body.yields, f_, Values(f_.body.yields));
    for (std::size_t i = f_.result_types.size(); i < f_.body.yields.size(); ++i)
      f_.result_types.push_back(f_.type_of(f_.body.yields[i]));
  }

 private:
  using Companions = std::array<ValueId, 3>;  // The left and right buffers, and the rows in use.
  using Types = std::vector<const Type*>;

  bool is_deferred(ValueId value) const { return deferrals_.contains({&f_, value}); }

  Types companion_types(const Function& function, ValueId sum) const {
    const Type* type = function.type_of(sum);
    const std::int64_t rows = deferrals_.at({&function, sum});
    return {Type::tensor(type->dtype, Extents{rows, type->shape[0]}),
            Type::tensor(type->dtype, Extents{rows, type->shape[1]}), Type::scalar(DType::I64)};
  }

  ValueId add_value(ValueInfo info) {
    f_.values.push_back(std::move(info));
    return static_cast<ValueId>(f_.values.size() - 1);
  }

  ValueId index(std::int64_t number) {
    return add_value({ValueInfo::Kind::Constant, Type::scalar(DType::I64), {}, Tensor::of_int(DType::I64, number)});
  }

  Values append(Op op, const Types& types) {
    const auto id = static_cast<OpId>(f_.ops.size());
    for (const Type* type : types) op.results.push_back(add_value({ValueInfo::Kind::Result, type, id}));
    op.location = location_;
    ops_.push_back(id);
    return f_.ops.emplace_back(std::move(op)).results;
  }

  ValueId apply(Opcode code, Values operands, const Type* type, std::vector<std::int64_t> ints = {}) {
    return append({code, std::move(operands), {}, {.ints = std::move(ints)}}, {type})[0];
  }

  ValueId transpose(ValueId matrix) {
    const Type* type = f_.type_of(matrix);
    return apply(Transpose, {matrix}, Type::tensor(type->dtype, Extents{type->shape[1], type->shape[0]}), {1, 0});
  }

  ValueId add_product(ValueId sum, ValueId left, ValueId right) {
    const Type* type = f_.type_of(sum);
    return apply(Add, {sum, apply(MatMul, {transpose(left), right}, type)}, type);
  }

  // Of a value that flows into `target`. One that is not deferred has empty buffers.
  Companions companions_of(ValueId value, const Function& function, ValueId target) {
    if (is_deferred(value)) return companions_.at(value);
    const Types types = companion_types(function, target);
    return {add_value({ValueInfo::Kind::Undef, types[0]}), add_value({ValueInfo::Kind::Undef, types[1]}), index(0)};
  }

  void pass_on(Values& sources, const Function& function, const Values& targets) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      if (deferrals_.contains({&function, targets[i]}))
        for (const ValueId companion : companions_of(sources[i], function, targets[i])) sources.push_back(companion);
  }

  void widen(Values& defined, ValueInfo::Kind kind, OpId op = {}) {
    for (const ValueId value : Values(defined)) {
      if (!is_deferred(value)) continue;
      const Types types = companion_types(f_, value);
      for (std::size_t i = 0; i < types.size(); ++i)
        companions_[value][i] = defined.emplace_back(add_value({kind, types[i], op}));
    }
  }

  void settle(Values& values) const {
    for (ValueId& value : values)
      if (const auto found = totals_.find(value); found != totals_.end()) value = found->second;
  }

  // The Add becomes the last summand's If, and so keeps its result.
  void accumulate(OpId id, const Accumulation& accumulation) {
    const ValueId result = f_[id].results[0];
    const Types types{f_.type_of(result), Type::scalar(DType::I64)};
    ValueId sum = f_[id].operands[accumulation.side];
    auto [left, right, rows] = companions_of(sum, f_, result);
    for (const Summand& summand : accumulation.summands) {
      Values factors = summand.product->operands;
      settle(factors);
      factors[0] = transpose(factors[0]);
      if (summand.transposed) std::swap(factors[0], factors[1]);
      left = apply(Update, {left, factors[0], rows, index(0)}, f_.type_of(left), {1, 1});
      right = apply(Update, {right, factors[1], rows, index(0)}, f_.type_of(right), {1, 1});
      rows = apply(Add, {rows, index(f_.type_of(factors[0])->shape[0])}, types[1]);
      const ValueId is_full = apply(Eq, {rows, index(f_.type_of(left)->shape[0])}, Type::scalar(DType::Bool));

      std::vector<OpId> outer = std::exchange(ops_, {});
      Region flush{.yields = {add_product(sum, left, right), index(0)}};
      flush.ops = std::exchange(ops_, std::move(outer));
      const Values next = append({If, {is_full}, {}, {}, {{.yields = {sum, rows}}, std::move(flush)}}, types);
      sum = next[0];
      rows = next[1];
    }
    f_[ops_.back()].results[0] = result;
    f_[result].op = ops_.back();
    companions_[result] = {left, right, rows};
  }

  void add_remainder(ValueId sum) {
    const Companions& parts = companions_.at(sum);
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
      pass_on(op.operands, callee, signatures_.at(&callee).arguments);
    }
    for (Region& region : op.regions) {
      const Values arguments = region.arguments;
      rewrite(region);
      pass_on(region.yields, f_, op.code == Loop ? arguments : op.results);
      if (op.code != Loop) continue;
      pass_on(op.operands, f_, arguments);
      Values tested = op.results;
      Values& passed = f_[region.ops[test_position(f_, op)]].operands;
      tested.insert(tested.begin(), passed[0]);
      pass_on(passed, f_, tested);
    }
    widen(op.results, ValueInfo::Kind::Result, id);
    ops_.push_back(id);
  }

  void rewrite(Region& region) {
    widen(region.arguments, ValueInfo::Kind::Argument);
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
        if (code != Test) settle(f_[id].operands);
        ops_.push_back(id);
      }
      for (const ValueId result : results)
        if (is_deferred(result) && flow_.read.contains({&f_, result})) add_remainder(result);
    }
    region.ops = std::exchange(ops_, std::move(outer));
  }

  const Module& module_;
  Function& f_;
  const Flow& flow_;
  const Deferrals& deferrals_;
  const std::map<const Function*, Region>& signatures_;
  std::map<ValueId, Companions> companions_;
  std::map<ValueId, ValueId> totals_;  // With the remainder added.
  std::vector<OpId> ops_;
  const Location* location_ = nullptr;
};

bool repeats_plainly(const Module& module) {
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
  if (!repeats_plainly(module)) return false;
  const Flow flow(module);
  Deferrals deferrals;
  for (const Function& function : module.functions) {
    walk(function, function.body, [&](OpId, const Op& op) {
      if (op.code != Add) return;
      const Place sum{&function, op.results[0]};
      if (flow.accumulations.contains(sum) && !deferrals.contains(sum)) choose(module, flow, sum, deferrals);
    });
  }
  if (deferrals.empty()) return false;
  std::map<const Function*, Region> signatures;
  for (const Function& function : module.functions) signatures[&function].arguments = function.body.arguments;
  for (Function& function : module.functions) Rewriter(module, function, flow, deferrals, signatures).run();
  return true;
}

}  // namespace msc::passes
