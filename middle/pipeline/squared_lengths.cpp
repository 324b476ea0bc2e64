#include "middle/pipeline/squared_lengths.h"

#include <algorithm>

#include "middle/grad/edit.h"
#include "middle/ir/walk.h"

namespace msc::pipeline {
namespace {

using namespace ir;
using grad::find_ops, grad::new_constant, grad::new_op;
using enum Opcode;

constexpr int kMostSteps = 8;     // From a length to the value that is squared.
constexpr int kMostScalings = 3;  // That one factor has and the other has not.

constexpr auto is_derivative = [](const Op& op) { return op.code == Grad || op.code == Jvp; };

bool moves_elements(Opcode code) {
  return code == Reshape || code == Broadcast || code == Transpose || code == Slice || code == Gather || code == Cast;
}

// How many leading operands an operation merely scales.
std::size_t scaled_operands(Opcode code) { return code == Mul ? 2 : code == Div || code == Neg ? 1 : 0; }

class Smoother {
 public:
  explicit Smoother(Function& function) : f_(function) {}

  void run(Region& region, bool is_differentiated) {
    std::vector<OpId> ops;
    for (const OpId id : region.ops) {
      Op& op = f_[id];
      for (Region& inner : op.regions) run(inner, is_differentiated || is_derivative(op));
      if (is_differentiated && op.code == Mul) smooth(op, ops);
      ops.push_back(id);
    }
    region.ops = std::move(ops);
  }

 private:
  // One operation on the way from a value to one of its sources, and the operand that leads there.
  struct Step {
    const Op* op;
    std::size_t operand;
  };
  using Path = std::vector<Step>;

  void smooth(Op& product, std::vector<OpId>& ops) {
    Path scalings, steps;
    const Op* length = nullptr;
    const bool is_square = find_scaled(product.operands[0], scalings, kMostScalings, [&](ValueId shared) {
      return find_scaled(product.operands[1], scalings, kMostScalings, [&](ValueId other) {
        return other == shared && (length = find_length(shared, steps)) != nullptr;
      });
    });
    if (!is_square) return;
    ops_ = &ops;
    location_ = product.location;
    ValueId term = square_at_zero(*length);
    for (const Step& step : Path(steps.rbegin(), steps.rend()))
      term = moves_elements(step.op->code) ? moved(term, *step.op) : scaled(scaled(term, step), step);
    for (const Step& step : scalings) term = scaled(term, step);
    product.operands = {emit(Mul, product.operands, product.results[0]), term};
    product.code = Add;
  }

  // Tries the value and each value of which it is a multiple. On success, the path keeps the steps to that one.
  bool find_scaled(ValueId value, Path& path, int depth, FunctionRef<bool(ValueId)> accepts) const {
    if (accepts(value)) return true;
    const Op* op = depth > 0 ? producer(f_, value) : nullptr;
    for (std::size_t i = 0; op && i < scaled_operands(op->code); ++i) {
      path.push_back({op, i});
      if (find_scaled(op->operands[i], path, depth - 1, accepts)) return true;
      path.pop_back();
    }
    return false;
  }

  const Op* find_length(ValueId value, Path& path) const {
    const Op* op = producer(f_, value);
    if (!op || !f_.type_of(value)->is_tensor() || !is_float(f_.type_of(value)->dtype)) return nullptr;
    if (op->code == Abs || op->code == Hypot || op->code == Copysign) return op;
    const std::size_t sources = moves_elements(op->code) ? 1 : scaled_operands(op->code);
    for (std::size_t i = 0; i < sources && path.size() < kMostSteps; ++i) {
      path.push_back({op, i});
      if (const Op* length = find_length(op->operands[i], path)) return length;
      path.pop_back();
    }
    return nullptr;
  }

  ValueId square_at_zero(const Op& length) {
    const ValueId r = length.results[0];
    const ValueId zero = number(0, r);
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

  ValueId moved(ValueId term, const Op& op) {
    Values operands = op.operands;
    operands[0] = term;
    return append(op.code, std::move(operands), f_.type_of(op.results[0]), op.attributes);
  }

  // By mul0, so that the term stays zero whatever the factor.
  ValueId scaled(ValueId term, const Step& step) {
    if (step.op->code == Neg) return emit(Neg, {term}, term);
    const ValueId other = step.op->operands[1 - step.operand];
    const ValueId factor = step.op->code == Div ? emit(Div, {number(1, other), other}, other) : other;
    return emit(Mul0, {term, factor}, step.op->results[0]);
  }

  ValueId number(double value, ValueId like) {
    return new_constant(f_, Tensor::of_float(f_.type_of(like)->dtype, value));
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

}  // namespace msc::pipeline
