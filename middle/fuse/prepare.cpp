#include "middle/fuse/prepare.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "middle/fuse/roles.h"
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

using ir::DType;
using ir::Opcode;
using ir::Type;
using ir::ValueId;

using Shape = std::vector<std::int64_t>;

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
  std::int64_t count(ValueId value) const { return function_.type_of(value)->count(); }

  void substitute(ir::Values& values) const {
    for (ValueId& value : values)
      if (const auto found = replacements_.find(value); found != replacements_.end()) value = found->second;
  }

  void visit(ir::OpId id) {
    ir::Op& op = function_[id];
    substitute(op.operands);
    if (op.code == Opcode::Loop) carried_.insert(op.operands.begin(), op.operands.end());
    const int opened = op.code == Opcode::Loop ? 1 : 0;
    loops_ += opened;
    for (ir::Region& region : op.regions) run(region);
    loops_ -= opened;
    if (op.code == Opcode::Kernel) {
      const ir::Region& region = op.regions[0];
      ops_->insert(ops_->end(), region.ops.begin(), region.ops.end());
      for (std::size_t i = 0; i < op.results.size(); ++i) replacements_[op.results[i]] = region.yields[i];
      return;
    }
    if (ir::primitive(op.code).is(ir::kIndexed)) use_window(op);
    if (ir::primitive(op.code).is(ir::kElementwise)) repeat_broadcasts(op);
    if (op.code == Opcode::SumTo) expand_sum_to(op);
    if (op.code == Opcode::AddAt) concatenate_pieces(op);
    if (op.code == Opcode::Fold) interleave_pieces(op);
    if (op.code == Opcode::Add) add_bias_to_product(op);
    if (op.code == Opcode::MatMul) multiply_halves_in_place(op);
    if (op.code == Opcode::Broadcast && count(op.operands[0]) > 0 && count(op.operands[0]) == count(op.results[0]))
      become_reshape(op, op.operands[0]);
    if (ir::primitive(op.code).combiner || op.code == Opcode::MatMul) widen_halves(op);
    if (op.code == Opcode::ScatterAdd && !is_sparse_in_loop(op)) widen_halves(op);
    ops_->push_back(id);
  }

  // To widen the whole table would cost each trip far more than its few rows do.
  bool is_sparse_in_loop(const ir::Op& scatter) const {
    constexpr std::int64_t kSparse = 16;
    return loops_ > 0 && count(scatter.operands[0]) > kSparse * count(scatter.operands[2]);
  }

  // Appends an operation that comes from the same source line as `origin`.
  ValueId append(const ir::Op& origin, Opcode code, ir::Values operands, ir::Attributes attributes = {}) {
    const Type* type = ir::infer(function_, code, operands, attributes);
    const ir::OpId id = new_op(function_, code, std::move(operands), {type}, std::move(attributes), origin.location);
    visit(id);
    return function_[id].results[0];
  }

  ir::Values with_constants(ir::Values operands, const std::vector<std::int64_t>& numbers) {
    for (const std::int64_t number : numbers) operands.push_back(new_index(function_, number));
    return operands;
  }

  void become_reshape(ir::Op& op, ValueId source) {
    op.code = Opcode::Reshape;
    op.attributes = {};
    op.operands = with_constants({source}, function_.type_of(op.results[0])->shape);
  }

  // A broadcast that starts a loop's carry has to be stored. Arithmetic gets a copy of it, which can be inlined.
  void repeat_broadcasts(ir::Op& op) {
    for (ValueId& operand : op.operands) {
      const ir::Op* fill = ir::producer(function_, operand, Opcode::Broadcast);
      if (fill && carried_.contains(operand) && function_.type_of(operand)->is_static())
        operand = append(op, Opcode::Broadcast, fill->operands);
    }
  }

  // Indexing by one element reads or writes a slice, whose purpose says how to word its failure.
  void use_window(ir::Op& op) {
    Shape shape = function_.type_of(op.operands[0])->shape;
    shape[0] = 1;
    const bool reads = op.code == Opcode::Gather;
    if (count(op.operands[1]) != 1 || ir::count_of(shape) == ir::kSymbolic) return;
    if (!reads && count(op.operands[2]) != ir::count_of(shape)) return;

    ir::Values operands{op.operands[0]};
    if (!reads) operands.push_back(reshape(op, op.operands[2], shape));
    operands.push_back(reshape(op, op.operands[1], {}));
    operands = with_constants(std::move(operands), std::vector<std::int64_t>(shape.size() - 1, 0));
    const ir::Attributes steps{.ints = std::vector<std::int64_t>(shape.size(), 1), .purpose = ir::Purpose::Indexing};
    if (reads) return become_reshape(op, append(op, Opcode::Slice, with_constants(operands, shape), steps));
    op.code = op.code == Opcode::Scatter ? Opcode::Update : Opcode::AddAt;
    op.operands = std::move(operands);
    op.attributes = steps;
  }

  // A SumTo remains for the axes that only run time can decide.
  void expand_sum_to(ir::Op& op) {
    const Type* to = function_.type_of(op.results[0]);
    ir::Attributes summed;
    bool decided = true;
    for (std::size_t axis = 0; axis < function_.type_of(op.operands[0])->rank(); ++axis) {
      if (to->rank() == 0 || to->shape[axis] == 1) {
        summed.ints.push_back(static_cast<std::int64_t>(axis));
      } else {
        decided &= sizes_.shape(op.operands[0])[axis] == sizes_.shape(op.results[0])[axis];
      }
    }
    if (!summed.ints.empty()) op.operands[0] = append(op, Opcode::Sum, {op.operands[0]}, std::move(summed));
    if (decided) op.code = Opcode::Reshape;
  }

  ValueId reshape(const ir::Op& origin, ValueId value, const Shape& shape) {
    return append(origin, Opcode::Reshape, with_constants({value}, shape));
  }

  ValueId broadcast(const ir::Op& origin, ValueId value, const Shape& shape) {
    return append(origin, Opcode::Broadcast, with_constants({value}, shape));
  }

  // The gradient of a split adds each piece to its own part of zeros. As a Concat, one kernel writes them all.
  void concatenate_pieces(ir::Op& op) {
    const Type* whole = function_.type_of(op.results[0]);
    const Type* piece = function_.type_of(op.operands[1]);
    if (whole->count() <= 0 || piece->count() <= 0 || !ir::is_float(whole->dtype)) return;
    const auto axis = std::ranges::mismatch(whole->shape, piece->shape).in1 - whole->shape.begin();
    const std::int64_t parts = whole->count() / piece->count();
    if (parts < 2 || parts > kMaxPieces || parts * piece->shape[axis] != whole->shape[axis]) return;

    std::map<std::int64_t, ValueId> pieces;
    ValueId base = op.results[0];
    while (std::ssize(pieces) < parts) {
      const ir::Op* write = ir::producer(function_, base, Opcode::AddAt);
      if (!write || function_.type_of(write->operands[1]) != piece) return;
      for (std::int64_t other = 0; other < std::ssize(whole->shape); ++other) {
        const std::optional<std::int64_t> start = sizes_.known(sizes_.scalar(write->operands[2 + other]));
        if (!start || *start < 0 || *start >= whole->shape[other] || *start % piece->shape[other] != 0) return;
        if (write->attributes.steps()[other] != 1 && piece->shape[other] != 1) return;
        if (other == axis && !pieces.emplace(*start, write->operands[1]).second) return;
      }
      base = write->operands[0];
    }
    const ir::Op* fill = ir::producer(function_, base, Opcode::Broadcast);
    const ir::Tensor& zero = function_[fill ? fill->operands[0] : base].constant;
    if (!zero || !zero.same_bits(ir::Tensor::zeros(zero.dtype(), zero.shape()))) return;

    const ValueId zeros = broadcast(op, new_constant(function_, ir::Tensor::zeros(whole->dtype, {})), piece->shape);
    ir::Values sums;  // Adding zeros turns -0 into 0, as the AddAts did.
    for (const auto& [start, value] : pieces) sums.push_back(append(op, Opcode::Add, {value, zeros}));
    op.code = Opcode::Concat;
    op.operands = std::move(sums);
    op.attributes = {.ints = {axis}};
  }

  // Windows that tile an axis, as in the gradient of pooling, fold by putting their offsets side by side.
  void interleave_pieces(ir::Op& op) {
    const ir::Op* concat = ir::producer(function_, op.operands[0], Opcode::Concat);
    const std::int64_t axis = op.attributes.axis(), step = op.attributes.window_step();
    const Type* result = function_.type_of(op.results[0]);
    if (!concat || concat->attributes.axis() != axis || std::ssize(concat->operands) != step) return;
    Shape shape = function_.type_of(op.operands[0])->shape;
    if (op.attributes.dilation() != 1 || shape[axis] != step || result->count() <= 0 ||
        ir::count_of(shape) != result->count())
      return;
    const auto is_sum_of_one_offset = [&](ValueId piece) {
      const Type* type = function_.type_of(piece);
      return type->is_static() && type->shape[axis] == 1 && ir::producer(function_, piece, Opcode::Add);
    };
    if (!std::ranges::all_of(concat->operands, is_sum_of_one_offset)) return;

    shape[axis] = std::exchange(shape[axis + 1], 1);
    ir::Values pieces;
    for (const ValueId piece : concat->operands) pieces.push_back(reshape(op, piece, shape));
    become_reshape(op, append(op, Opcode::Concat, pieces, {.ints = {axis + 1}}));
  }

  // A dense layer over several leading axes reshapes its product. The bias goes first, so that the product adds it.
  void add_bias_to_product(ir::Op& op) {
    const Type* type = function_.type_of(op.results[0]);
    for (const int side : {0, 1}) {
      const ir::Op* rows = ir::producer(function_, op.operands[side], Opcode::Reshape);
      const ir::Op* bias = ir::producer(function_, op.operands[1 - side], Opcode::Broadcast);
      if (!rows || !bias || !ir::producer(function_, rows->operands[0], Opcode::MatMul)) continue;
      const Type* matrix = function_.type_of(rows->operands[0]);
      const Type* vector = function_.type_of(bias->operands[0]);
      const std::int64_t width = matrix->shape.back();
      if (matrix->rank() != 2 || matrix->count() <= 0 || matrix->count() != type->count() || vector->rank() == 0)
        continue;
      if (function_.type_of(op.operands[0]) != function_.type_of(op.operands[1])) continue;
      if (type->shape.back() != width || vector->shape.back() != width || vector->count() != width) continue;
      const ValueId addend = broadcast(op, reshape(op, bias->operands[0], {1, width}), matrix->shape);
      return become_reshape(op, append(op, Opcode::Add, {rows->operands[0], addend}));
    }
  }

  // A vector times a 16-bit matrix becomes a reduction, which widens each element as it reads it.
  void multiply_halves_in_place(ir::Op& op) {
    const Type *a = function_.type_of(op.operands[0]), *b = function_.type_of(op.operands[1]);
    if (!is_half(a->dtype) || a->rank() != 2 || a->shape[0] != 1 || b->count() <= 0 || a->shape[1] != b->shape[0])
      return;
    const ir::Op* transpose = ir::producer(function_, op.operands[1], Opcode::Transpose);
    const bool by_rows = transpose && transpose->attributes.permutation()[0] == 1;
    const ValueId matrix = widen(op, by_rows ? transpose->operands[0] : op.operands[1]);
    const Shape shape = function_.type_of(matrix)->shape;
    const std::int64_t depth = b->shape[0], width = b->shape[1];
    const ValueId vector = reshape(op, widen(op, op.operands[0]), by_rows ? Shape{1, depth} : Shape{depth, 1});
    const ValueId terms = append(op, Opcode::Mul, {matrix, broadcast(op, vector, shape)});
    const ValueId sums = append(op, Opcode::Sum, {terms}, {.ints = {by_rows ? 1 : 0}});
    op.code = Opcode::Cast;
    op.operands = {reshape(op, sums, {1, width})};
    op.attributes = {.dtype = a->dtype};
  }

  // Casts to float32. The cast goes before a Transpose, so that it reads memory in order.
  ValueId widen(const ir::Op& origin, ValueId value) {
    if (const ir::Op* transpose = ir::producer(function_, value, Opcode::Transpose))
      return append(origin, Opcode::Transpose, {widen(origin, transpose->operands[0])}, transpose->attributes);
    return append(origin, Opcode::Cast, {value}, {.dtype = DType::F32});
  }

  void widen_halves(ir::Op& op) {
    const Type* type = function_.type_of(op.results[0]);
    if (!is_half(type->dtype)) return;
    for (ValueId& operand : op.operands)
      if (function_.type_of(operand)->dtype == type->dtype) operand = widen(op, operand);
    op.operands = {append(op, op.code, op.operands, op.attributes)};
    op.code = Opcode::Cast;
    op.attributes = {.dtype = type->dtype};
  }

  ir::Function& function_;
  Sizes sizes_;
  std::vector<ir::OpId>* ops_ = nullptr;
  ir::Substitution replacements_;
  std::unordered_set<ValueId> carried_;
  int loops_ = 0;  // Around the operation that is being visited.
};

}  // namespace

void prepare(ir::Function& function) { Preparer(function).run(function.body); }

}  // namespace msc::fuse
