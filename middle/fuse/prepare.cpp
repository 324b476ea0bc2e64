#include "middle/fuse/prepare.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "middle/fuse/sizes.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

using ir::DType;
using ir::Opcode;
using ir::Type;
using ir::ValueId;

bool is_reduction(Opcode code) { return code >= Opcode::Sum && code <= Opcode::ReduceMin; }

// Each rewrite edits the operation where it stands and puts new ones before it, so its result keeps its id.
class Preparer {
 public:
  explicit Preparer(ir::Function& function) : function_(function), sizes_(function) {}

  void run(ir::Region& region) {
    std::vector<ir::OpId> ops;
    std::vector<ir::OpId>* const outer = std::exchange(ops_, &ops);
    for (const ir::OpId id : region.ops) visit(id);
    ops_ = outer;
    region.ops = std::move(ops);
    substitute(region.yields);
  }

 private:
  void substitute(ir::Values& values) const {
    for (ValueId& value : values)
      if (const auto found = replacements_.find(value); found != replacements_.end()) value = found->second;
  }

  void visit(ir::OpId id) {
    ir::Op& op = function_[id];
    substitute(op.operands);
    for (ir::Region& region : op.regions) run(region);
    if (op.code == Opcode::Kernel) {
      const ir::Region& region = op.regions[0];
      ops_->insert(ops_->end(), region.ops.begin(), region.ops.end());
      for (std::size_t i = 0; i < op.results.size(); ++i) replacements_[op.results[i]] = region.yields[i];
      return;
    }
    if (op.code == Opcode::StopGradient || op.code == Opcode::Retie) {
      replacements_[op.results[0]] = op.operands[0];
      return;
    }
    if (op.code == Opcode::Gather || op.code == Opcode::Scatter || op.code == Opcode::ScatterAdd) use_window(op);
    if (op.code == Opcode::SumTo) expand_sum_to(op);
    if (only_renames_axes(op)) become_reshape(op, op.operands[0]);
    if (is_reduction(op.code) || op.code == Opcode::MatMul || op.code == Opcode::Fold) widen_halves(op);
    ops_->push_back(id);
  }

  // Appends an operation that comes from the same source line as `origin`.
  ValueId append(const ir::Op& origin, Opcode code, ir::Values operands, const Type* type, ir::Attributes attributes) {
    ir::Op op{code, std::move(operands), {}, std::move(attributes), {}, origin.location};
    const ir::OpId id = create_op(function_, std::move(op), {&type, 1});
    visit(id);
    return function_[id].results[0];
  }

  ir::Values with_constants(ir::Values operands, const std::vector<std::int64_t>& numbers) {
    for (const std::int64_t number : numbers) {
      operands.push_back(static_cast<ValueId>(function_.values.size()));
      function_.values.push_back({.kind = ir::ValueInfo::Kind::Constant,
                                  .type = Type::scalar(DType::I64),
                                  .constant = ir::Tensor::of_int(DType::I64, number)});
    }
    return operands;
  }

  void become_reshape(ir::Op& op, ValueId source) {
    op.code = Opcode::Reshape;
    op.attributes = {};
    op.operands = with_constants({source}, function_.type_of(op.results[0])->shape);
  }

  // Indexing by one element reads or writes a slice, whose name says how to word its failure.
  void use_window(ir::Op& op) {
    const Type* whole = function_.type_of(op.operands[0]);
    std::vector<std::int64_t> shape = whole->shape;
    shape[0] = 1;
    const Type* row = Type::tensor(whole->dtype, shape);
    const bool reads = op.code == Opcode::Gather;
    if (function_.type_of(op.operands[1])->count() != 1 || !row->is_static()) return;
    if (!reads && function_.type_of(op.operands[2])->count() != row->count()) return;

    ir::Values operands{op.operands[0]};
    if (!reads) operands.push_back(append(op, Opcode::Reshape, with_constants({op.operands[2]}, shape), row, {}));
    operands.push_back(append(op, Opcode::Reshape, {op.operands[1]}, Type::scalar(DType::I64), {}));
    operands = with_constants(std::move(operands), std::vector<std::int64_t>(shape.size() - 1, 0));
    const ir::Attributes steps{.ints = std::vector<std::int64_t>(shape.size(), 1),
                               .name = std::string(ir::name_of(op.code))};
    if (reads) return become_reshape(op, append(op, Opcode::Slice, with_constants(operands, shape), row, steps));
    op.code = op.code == Opcode::Scatter ? Opcode::Update : Opcode::AddAt;
    op.operands = std::move(operands);
    op.attributes = steps;
  }

  bool only_renames_axes(const ir::Op& op) const {
    if (op.code != Opcode::Broadcast && op.code != Opcode::Transpose && !is_reduction(op.code)) return false;
    const Type* from = function_.type_of(op.operands[0]);
    if (from->count() <= 0 || from->count() != function_.type_of(op.results[0])->count()) return false;
    if (op.code != Opcode::Transpose) return true;
    std::vector<std::int64_t> order = op.attributes.ints;
    std::erase_if(order, [&](std::int64_t axis) { return from->shape[axis] == 1; });
    return std::ranges::is_sorted(order);
  }

  // A SumTo remains for the axes that only run time can decide.
  void expand_sum_to(ir::Op& op) {
    const Type* from = function_.type_of(op.operands[0]);
    const Type* to = function_.type_of(op.results[0]);
    ir::Attributes summed;
    std::vector<std::int64_t> shape = from->shape;
    bool decided = true;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      if (to->rank() == 0 || to->shape[axis] == 1) {
        summed.ints.push_back(static_cast<std::int64_t>(axis));
        shape[axis] = 1;
      } else {
        decided &= sizes_.shape(op.operands[0])[axis] == sizes_.shape(op.results[0])[axis];
      }
    }
    if (!summed.ints.empty())
      op.operands[0] = append(op, Opcode::Sum, {op.operands[0]}, Type::tensor(from->dtype, shape), std::move(summed));
    if (decided) op.code = Opcode::Reshape;
  }

  void widen_halves(ir::Op& op) {
    const Type* type = function_.type_of(op.results[0]);
    if (type->dtype != DType::F16 && type->dtype != DType::BF16) return;
    const auto widened = [&](ValueId value) { return Type::tensor(DType::F32, function_.type_of(value)->shape); };
    for (ValueId& operand : op.operands)
      if (function_.type_of(operand)->dtype == type->dtype)
        operand = append(op, Opcode::Cast, {operand}, widened(operand), {.dtype = DType::F32});
    op.operands = {append(op, op.code, op.operands, widened(op.results[0]), op.attributes)};
    op.code = Opcode::Cast;
    op.attributes = {.dtype = type->dtype};
  }

  ir::Function& function_;
  Sizes sizes_;
  std::vector<ir::OpId>* ops_ = nullptr;
  std::unordered_map<ValueId, ValueId> replacements_;
};

}  // namespace

ir::OpId create_op(ir::Function& function, ir::Op op, std::span<const Type* const> result_types) {
  const auto id = static_cast<ir::OpId>(function.ops.size());
  op.results.clear();
  for (const Type* type : result_types) {
    op.results.push_back(static_cast<ValueId>(function.values.size()));
    function.values.push_back({.kind = ir::ValueInfo::Kind::Result, .type = type, .op = id});
  }
  function.ops.push_back(std::move(op));
  return id;
}

void prepare(ir::Function& function) { Preparer(function).run(function.body); }

}  // namespace msc::fuse
