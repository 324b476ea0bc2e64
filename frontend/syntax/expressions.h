// The parser's contexts to nodes, for expressions. A null context gives an Absent node.
#pragma once

#include <string>
#include <utility>

#include "frontend/syntax/parser.h"
#include "frontend/syntax/tree_writer.h"

namespace msc::syntax {

BinaryOp binary_op(std::string_view symbol);

class ExpressionReader {
 public:
  explicit ExpressionReader(TreeWriter& tree) : tree_(tree) {}

  Node read(Rules::ExpressionContext* context);
  Node read(Rules::ExpressionsContext* context);
  Node read(Rules::ElementContext* context);
  Node read(Rules::TargetsContext* context);
  Node read(Rules::TargetContext* context);
  Node read(Rules::YieldExpressionContext* context);
  Node read_arguments(Rules::ArgumentsContext* context, Span span);
  Node read_name(const antlr4::Token* token);

  template <class Context>
  Nodes read_each(const std::vector<Context*>& contexts, Nodes nodes = {}) {
    nodes.reserve(nodes.size() + contexts.size());
    for (Context* context : contexts) nodes.push_back(read(context));
    return nodes;
  }

  // For those of a function and of a lambda alike.
  template <class Context>
  Node read_parameters(const std::vector<Context*>& contexts, Span span) {
    std::vector<WrittenParameter> written;
    written.reserve(contexts.size());
    for (Context* context : contexts) written.push_back({context->head, context->fallback});
    return read_parameters(written, span);
  }

  // Private names are mangled with the innermost class's name. Returns the one that it replaces.
  std::string_view enter_class(std::string_view name) { return std::exchange(class_name_, name); }
  Node with_mangled_text(Node node, std::string_view name);
  std::string_view text(const antlr4::Token* token) const { return tree_.text(span_of(token)); }

 private:
  struct WrittenParameter {
    Rules::ParameterNameContext* head;
    Rules::ExpressionContext* fallback;
  };

  Node read(Rules::LogicContext* context);
  Node read(Rules::ComparisonContext* context);
  Node read(Rules::ArithmeticContext* context);
  Node read(Rules::AtomContext* context);
  Node read(Rules::ArgumentContext* context);
  Node read(Rules::SliceContext* context);
  Node read(Rules::EntryContext* context);
  Node read(Rules::ClauseContext* context);
  Node read_parameters(const std::vector<WrittenParameter>& written, Span span);
  Node read_primary(Rules::OperandContext* context);
  Node read_group(Rules::GroupContext* context, Span span);
  Node read_braces(Rules::AtomContext* context);
  Node read_field(Span field);
  Node comprehension(Kind kind, Span span, Node element, const std::vector<Rules::ClauseContext*>& clauses);

  // A comma makes a tuple.
  template <class Context>
  Node one_or_tuple(Context* context, Span span) {
    if (!context->comma) return read(context->items[0]);
    return tree_.make(Kind::Tuple, span, read_each(context->items));
  }

  TreeWriter& tree_;
  std::string_view class_name_;
};

}  // namespace msc::syntax
