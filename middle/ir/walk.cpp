#include "middle/ir/walk.h"

#include <unordered_set>

#include "support/bug.h"

namespace msc::ir {
namespace {

// Definitions come before uses, so a value that has not been seen when it is read is free.
class FreeValues {
 public:
  explicit FreeValues(const Function& function) : function_(function) {}

  void scan(const Region& region) {
    seen_.insert(region.arguments.begin(), region.arguments.end());
    for (const OpId id : region.ops) {
      const Op& op = function_[id];
      read(op.operands);
      for (const Region& inner : op.regions) scan(inner);
      seen_.insert(op.results.begin(), op.results.end());
    }
    read(region.yields);
  }

  Values take() { return std::move(free_); }

 private:
  void read(const Values& values) {
    for (const ValueId value : values) {
      const ValueInfo::Kind kind = function_[value].kind;
      if (kind == ValueInfo::Kind::Constant || kind == ValueInfo::Kind::Undef) continue;
      if (seen_.insert(value).second) free_.push_back(value);
    }
  }

  const Function& function_;
  std::unordered_set<ValueId> seen_;
  Values free_;
};

}  // namespace

void walk(const Function& function, const Region& region, FunctionRef<void(OpId, const Op&)> visit) {
  for (const OpId id : region.ops) {
    visit(id, function[id]);
    for (const Region& inner : function[id].regions) walk(function, inner, visit);
  }
}

Values free_values(const Function& function, const Region& region) {
  FreeValues free(function);
  free.scan(region);
  return free.take();
}

Values captured_values(const Function& function, const Op& op) {
  FreeValues free(function);
  for (const Region& region : op.regions) free.scan(region);
  return free.take();
}

std::size_t count_ops(const Function& function, const Region& region) {
  std::size_t count = 0;
  walk(function, region, [&](OpId, const Op&) { ++count; });
  return count;
}

std::size_t count_ops(const Module& module) {
  std::size_t count = 0;
  for (const Function& function : module.functions) count += count_ops(function, function.body);
  return count;
}

bool has_polls(const Module& module) {
  bool found = false;
  for (const Function& function : module.functions)
    walk(function, function.body, [&](OpId, const Op& op) { found = found || op.code == Opcode::Poll; });
  return found;
}

const Op* producer(const Function& function, ValueId value) {
  const ValueInfo& info = function[value];
  return info.kind == ValueInfo::Kind::Result ? &function[info.op] : nullptr;
}

const Op* producer(const Function& function, ValueId value, Opcode code) {
  const Op* op = producer(function, value);
  return op && op->code == code ? op : nullptr;
}

std::size_t test_position(const Function& function, const Op& loop) {
  const std::vector<OpId>& ops = loop.regions.front().ops;
  for (std::size_t position = 0; position < ops.size(); ++position)
    if (function[ops[position]].code == Opcode::Test) return position;
  bug("a loop has no test");
}

std::vector<const Type*> types_of(const Function& function, std::span<const ValueId> values) {
  std::vector<const Type*> types;
  types.reserve(values.size());
  for (const ValueId value : values) types.push_back(function.type_of(value));
  return types;
}

}  // namespace msc::ir
