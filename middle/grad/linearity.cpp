#include "middle/grad/linearity.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/dataflow.h"

namespace msc::grad {

using namespace ir;
using renormalize::condition_of, renormalize::Dataflow;

namespace {

bool is_zero(const Function& f, ValueId value) {
  if (const Op* broadcast = producer(f, value, Opcode::Broadcast)) return is_zero(f, broadcast->operands[0]);
  const Tensor& constant = f[value].constant;
  if (!constant) return f[value].kind == ValueInfo::Kind::Undef;
  return std::ranges::all_of(std::span(constant.data(), constant.bytes()),
                             [](std::byte b) { return b == std::byte{}; });
}

// Whether a Custom's backward region reads only the shapes of its inputs and outputs.
bool has_constant_derivative(const Function& f, const Op& custom) {
  const Region& backward = custom.regions[1];
  const Values point = part(backward.arguments, 0, custom.operands.size() + custom.results.size());
  const auto reads = [&](const Values& values) { return std::ranges::find_first_of(values, point) != values.end(); };
  bool is_constant = !reads(backward.yields);
  walk(f, backward, [&](OpId, const Op& op) {
    is_constant = is_constant && (op.code == Opcode::Dim || !reads(op.operands)) &&
                  std::ranges::none_of(op.regions, reads, &Region::yields);
  });
  return is_constant;
}

// Unlike Activity, it follows values through comparisons, indices and conditions too.
class Classifier {
 public:
  Classifier(const Module& module, const Function& root, const Values& parameters)
      : module_(module), functions_(renormalize::reachable_functions(module, root)) {
    for (const Function* f : functions_) graph_.include(*f);
    for (const Function* f : functions_) walk(*f, f->body, [&](OpId, const Op& op) { connect(*f, op); });
    varied_ = useful_ = graph_.unmarked();
    for (const ValueId parameter : parameters) varied_[graph_.node(root, parameter)] = 1;
    for (const ValueId yield : root.body.yields) useful_[graph_.node(root, yield)] = 1;
    graph_.spread_forward(varied_);
    graph_.spread_backward(useful_);
  }

  bool varies(const Function& f, ValueId value) const { return varied_[graph_.node(f, value)] != 0; }

  Linearity run() const {
    Linearity worst = of_terms(*functions_[0], functions_[0]->body.yields);
    for (const Function* f : functions_) {
      walk(*f, f->body, [&](OpId, const Op& op) {
        if (std::ranges::any_of(op.results, [&](ValueId result) { return counts(*f, result); }))
          worst =
              std::max(worst, primitive(op.code).is_tensor_primitive() ? of_primitive(*f, op) : of_structure(*f, op));
      });
    }
    return worst;
  }

 private:
  bool counts(const Function& f, ValueId value) const {
    return varies(f, value) && useful_[graph_.node(f, value)] != 0;
  }

  void connect(const Function& f, const Op& op) {
    const auto edge = [&](ValueId from, ValueId to) { graph_.connect(graph_.node(f, from), graph_.node(f, to)); };
    if (op.code == Opcode::Dim) return;
    if (op.code == Opcode::Call) return graph_.connect_call(f, op, *renormalize::callee_of(module_, op));
    const bool is_control = op.code == Opcode::If || op.code == Opcode::Loop;
    if (is_control) renormalize::for_each_copy(f, op, edge);
    Values inputs = is_control ? Values{condition_of(f, op)} : op.operands;
    if (op.code == Opcode::Custom) extend(inputs, captured_values(f, op));
    for (const ValueId input : inputs)
      for (const ValueId result : op.results) edge(input, result);
  }

  // `terms` are added to, or take the place of, a value that varies. One that does not vary must be zero to be linear.
  Linearity of_terms(const Function& f, const Values& terms) const {
    const auto is_linear = [&](ValueId term) { return varies(f, term) || is_zero(f, term); };
    return std::ranges::all_of(terms, is_linear) ? Linearity::Linear : Linearity::Piecewise;
  }

  Linearity of_primitive(const Function& f, const Op& op) const {
    using enum Opcode;
    const Primitive& row = primitive(op.code);
    const auto operand_varies = [&](ValueId operand) { return varies(f, operand); };
    if (op.code == Min || op.code == Max || op.code == Abs || f.type_of(op.results[0])->dtype == DType::Bool)
      return Linearity::Piecewise;
    if (op.code == Retie) return op.operands[0] == op.operands[1] ? Linearity::Linear : Linearity::Unknown;
    if (!row.is(kLinear)) {
      const bool is_product = row.transpose && std::ranges::count_if(op.operands, operand_varies) == 1;
      const bool inverts_first =
          op.code == Solve || op.code == SolveBanded || op.code == SparseSolve || op.code == Recurrence;
      const bool is_inverted = op.code == Div         ? operand_varies(op.operands[1])
                               : op.code == Sylvester ? op.operands.size() > 3 || !operand_varies(op.operands[2])
                                                      : inverts_first && operand_varies(op.operands[0]);
      return is_product && !is_inverted ? Linearity::Linear : Linearity::Unknown;
    }
    Values terms;
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      if (passes_tangent(f, op, i)) {
        terms.push_back(op.operands[i]);
      } else if (op.code != Select && operand_varies(op.operands[i])) {
        return Linearity::Unknown;
      }
    }
    return of_terms(f, terms);
  }

  Linearity of_structure(const Function& f, const Op& op) const {
    Values terms;
    switch (op.code) {
      case Opcode::If:
      case Opcode::Loop:
        if (varies(f, condition_of(f, op))) return Linearity::Branching;
        renormalize::for_each_copy(f, op, [&](ValueId from, ValueId to) {
          if (counts(f, to)) terms.push_back(from);
        });
        return of_terms(f, terms);
      case Opcode::Call: {
        const Function& callee = *renormalize::callee_of(module_, op);
        for (std::size_t i = 0; i < op.operands.size(); ++i)
          if (counts(callee, callee.body.arguments[i])) terms.push_back(op.operands[i]);
        return of_terms(f, terms);
      }
      case Opcode::Push:
      case Opcode::Pop: return of_terms(f, op.operands);
      case Opcode::Custom: {
        const bool captures = std::ranges::any_of(captured_values(f, op), [&](ValueId v) { return varies(f, v); });
        return !captures && has_constant_derivative(f, op) ? Linearity::Piecewise : Linearity::Unknown;
      }
      default: return Linearity::Unknown;
    }
  }

  const Module& module_;
  std::vector<const Function*> functions_;
  Dataflow graph_;
  Dataflow::Marks varied_;
  Dataflow::Marks useful_;
};

}  // namespace

Linearity classify(const Module& module, Function& root, const Values& parameters) {
  const Classifier classifier(module, root, parameters);
  for (const OpId id : find_ops(root, [](const Op& op) { return op.code == Opcode::StopGradient; })) {
    Op& op = root[id];
    if (!classifier.varies(root, op.operands[0])) continue;
    op.code = Opcode::Retie;
    op.operands = {op.operands[0], op.operands[0]};
  }
  return classifier.run();
}

}  // namespace msc::grad
