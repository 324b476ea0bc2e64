#include "middle/passes/squared_lengths.h"

#include <algorithm>

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;

constexpr int kMostSteps = 8;     // From a length to the value that is squared.
constexpr int kMostScalings = 3;  // Between that value and either factor of the product.

constexpr auto is_derivative = [](const Op& op) { return op.code == Grad || op.code == Jvp; };

bool is_length(Opcode code) { return code == Abs || code == Copysign || code == Hypot; }

bool moves_elements(Opcode code) {
  return code == Reshape || code == Broadcast || code == Transpose || code == Slice || code == Gather || code == Cast;
}

// How many leading operands an operation merely scales.
int scaled_operands(Opcode code) { return code == Mul ? 2 : code == Div || code == Neg ? 1 : 0; }

// The *correction* of a value is the term that its square lacks: the header's x0 * x0 + y0 * y0, taken through the same
// moves and scalings that led from the length to the value.
class Smoother {
 public:
  explicit Smoother(Function& function) : f_(function) {}

  void run(Region& region, bool is_differentiated) {
    std::vector<OpId> ops;
    for (const OpId id : region.ops) {
      Op& op = f_[id];
      for (Region& inner : op.regions) run(inner, is_differentiated || is_derivative(op));
      ops_ = &ops;
      if (is_differentiated && op.code == Mul) smooth(op);
      ops.push_back(id);
    }
    region.ops = std::move(ops);
  }

 private:
  // An operation that scales one of its operands.
  struct Scaling {
    const Op* op;
    int operand;
  };

  void smooth(Op& product) {
    std::vector<Scaling> scalings;
    ValueId shared{};
    const bool is_square = find_scaled(product.operands[0], scalings, kMostScalings, [&](ValueId candidate) {
      return find_scaled(product.operands[1], scalings, kMostScalings, [&](ValueId other) {
        shared = other;
        return other == candidate && holds_length(shared, kMostSteps);
      });
    });
    if (!is_square) return;
    location_ = product.location;
    ValueId term = correction(shared, kMostSteps);
    for (const Scaling& scaling : scalings) term = scaled(term, scaling);
    product.operands = {emit(Mul, product.operands, product.results[0]), term};
    product.code = Add;
  }

  // Tries the value and each value of which it is a multiple. On success, the path keeps the steps to that one.
  bool find_scaled(ValueId value, std::vector<Scaling>& path, int depth, FunctionRef<bool(ValueId)> accepts) const {
    if (accepts(value)) return true;
    const Op* op = depth > 0 ? producer(f_, value) : nullptr;
    for (int i = 0; op && i < scaled_operands(op->code); ++i) {
      path.push_back({op, i});
      if (find_scaled(op->operands[i], path, depth - 1, accepts)) return true;
      path.pop_back();
    }
    return false;
  }

  // The values whose elements, or multiples of them, make up this result.
  static Values sources(const Op& op, ValueId result) {
    if (op.code == Concat) return op.operands;
    if (op.code == Select) return {op.operands[1], op.operands[2]};
    if (op.code != If && op.code != Map)
      return {op.operands.begin(), op.operands.begin() + (moves_elements(op.code) ? 1 : scaled_operands(op.code))};
    Values yields;
    for (const Region& region : op.regions)
      yields.push_back(region.yields[std::ranges::find(op.results, result) - op.results.begin()]);
    return yields;
  }

  bool holds_length(ValueId value, int depth) const {
    const Op* op = depth > 0 ? producer(f_, value) : nullptr;
    if (!op || !f_.type_of(value)->is_tensor() || !is_float(f_.type_of(value)->dtype)) return false;
    return is_length(op->code) ||
           std::ranges::any_of(sources(*op, value), [&](ValueId source) { return holds_length(source, depth - 1); });
  }

  ValueId correction(ValueId value, int depth) {
    if (f_[value].kind == ValueInfo::Kind::Undef) return value;  // Nothing may follow the Raise that yields it.
    if (!holds_length(value, depth)) return emit(Mul0, {filled(0, value), value}, value);
    const OpId id = f_[value].op;
    Op& op = f_[id];
    if (is_length(op.code)) return square_at_zero(op);
    if (!op.regions.empty()) return yield_correction(id, value, depth - 1);
    if (op.code == Neg) return correction(op.operands[0], depth - 1);
    if (op.code == Mul || op.code == Div) {
      const auto through = [&](int i) {
        return scaled(scaled(correction(op.operands[i], depth - 1), {&op, i}), {&op, i});
      };
      const ValueId first = through(0);
      return op.code == Div ? first : emit(Add, {first, through(1)}, value);
    }
    Values operands = op.operands;
    for (ValueId& operand : std::span(operands).subspan(op.code == Select ? 1 : 0, sources(op, value).size()))
      operand = correction(operand, depth - 1);
    return append(op.code, std::move(operands), f_.type_of(value), op.attributes);
  }

  // Computes the correction inside each region of an If or a Map, and returns it as one more result.
  ValueId yield_correction(OpId id, ValueId value, int depth) {
    std::vector<OpId>* const outer = ops_;
    const Values yields = sources(f_[id], value);
    for (std::size_t i = 0; i < yields.size(); ++i) {
      Region& region = f_[id].regions[i];
      ops_ = &region.ops;
      region.yields.push_back(correction(yields[i], depth));
    }
    ops_ = outer;
    return add_result(f_, id, f_.type_of(value));
  }

  ValueId square_at_zero(const Op& length) {
    const ValueId r = length.results[0];
    const ValueId zero = filled(0, r);
    const ValueId at_zero = append(Eq, {r, zero}, Type::tensor(DType::Bool, f_.type_of(r)->shape));
    const auto local = [&](ValueId x) { return emit(Select, {at_zero, x, zero}, r); };
    const auto square = [&](ValueId x) {
      if (const Op* root = producer(f_, x, Sqrt)) return local(root->operands[0]);
      const ValueId near = local(x);
      return emit(Mul, {near, near}, r);
    };
    const ValueId first = square(length.operands[0]);
    return length.code == Hypot ? emit(Add, {first, square(length.operands[1])}, r) : first;
  }

  // The term, scaled as `step` scales its operand. It uses mul0, so that the term stays zero even for an infinite
  // factor.
  ValueId scaled(ValueId term, const Scaling& step) {
    if (step.op->code == Neg) return emit(Neg, {term}, term);
    const ValueId other = step.op->operands[1 - step.operand];
    const ValueId factor = step.op->code == Div ? emit(Div, {filled(1, other), other}, other) : other;
    return emit(Mul0, {term, factor}, step.op->results[0]);
  }

  // With the dtype and the extents of `like`.
  ValueId filled(double number, ValueId like) {
    const Type* type = f_.type_of(like);
    Values operands{new_constant(f_, Tensor::of_float(type->dtype, number))};
    for (std::int64_t axis = 0; axis < std::ssize(type->shape); ++axis) {
      operands.push_back(type->shape[axis] == kSymbolic
                             ? append(Dim, {like}, Type::scalar(DType::I64), {.ints = {axis}})
                             : new_index(f_, type->shape[axis]));
    }
    return type->rank() == 0 ? operands[0] : append(Broadcast, std::move(operands), type);
  }

  ValueId emit(Opcode code, Values operands, ValueId like) {
    return append(code, std::move(operands), f_.type_of(like));
  }

  ValueId append(Opcode code, Values operands, const Type* type, const Attributes& attributes = {}) {
    return f_[ops_->emplace_back(new_op(f_, code, std::move(operands), {type}, attributes, location_))].results[0];
  }

  Function& f_;
  std::vector<OpId>* ops_ = nullptr;  // Of the region being rewritten, up to the product.
  const Location* location_ = nullptr;
};

}  // namespace

void smooth_squared_lengths(Module& module) {
  const auto differentiates = [](const Function& function) { return !find_ops(function, is_derivative).empty(); };
  if (std::ranges::none_of(module.functions, differentiates)) return;
  for (Function& function : module.functions) Smoother(function).run(function.body, &function != &module.entry());
}

}  // namespace msc::passes
