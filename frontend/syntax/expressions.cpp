#include "frontend/syntax/expressions.h"

#include <algorithm>

#include "frontend/syntax/literals.h"
#include "frontend/syntax/symbols.h"

namespace msc::syntax {
namespace {

// In the order of BinaryOp.
constexpr int kBinaryPrecedence[] = {5, 5, 6, 6, 6, 6, 6, 8, 4, 4, 3, 2, 1};
constexpr int kUnaryPrecedence = 7;

std::ptrdiff_t index_of(std::span<const std::string_view> symbols, std::string_view symbol) {
  return std::find(symbols.begin(), symbols.end(), symbol) - symbols.begin();
}

// Groups a flat chain of operands and operators by precedence, without recursion.
class OperatorStack {
 public:
  explicit OperatorStack(TreeWriter& tree) : tree_(tree) {}

  // `extent` includes the operand's parentheses, which the node's own span does not.
  void push_operand(Node node, Span extent) { operands_.push_back({node, extent}); }

  void push_prefix(UnaryOp op, std::uint32_t begin) {
    operators_.push_back({Kind::Unary, static_cast<std::uint8_t>(op), kUnaryPrecedence, begin});
  }

  void push_infix(Kind kind, BinaryOp op, int precedence) {
    const bool binds_right = op == BinaryOp::Pow;
    while (!binds_right && !operators_.empty() && operators_.back().precedence >= precedence) reduce();
    operators_.push_back({kind, static_cast<std::uint8_t>(op), precedence, operands_.back().extent.begin});
  }

  Node finish() {
    while (!operators_.empty()) reduce();
    return operands_.back().node;
  }

 private:
  struct Operand {
    Node node;
    Span extent;
  };
  struct Operator {
    Kind kind;
    std::uint8_t op;
    int precedence;
    std::uint32_t begin;
  };

  Operand pop() {
    const Operand top = operands_.back();
    operands_.pop_back();
    return top;
  }

  void reduce() {
    const Operator top = operators_.back();
    operators_.pop_back();
    const Operand right = pop();
    const Span span{top.begin, right.extent.end};
    const Node node = top.kind == Kind::Unary ? tree_.make(top.kind, span, {right.node})
                                              : tree_.make(top.kind, span, {pop().node, right.node});
    push_operand(TreeWriter::with_op(node, top.op), span);
  }

  TreeWriter& tree_;
  std::vector<Operand> operands_;
  std::vector<Operator> operators_;
};

}  // namespace

BinaryOp binary_op(std::string_view symbol) { return static_cast<BinaryOp>(index_of(kBinarySymbols, symbol)); }

Node ExpressionReader::with_mangled_text(Node node, std::string_view name) {
  const std::size_t stem = class_name_.find_first_not_of('_');
  if (!name.starts_with("__") || name.ends_with("__") || stem == std::string_view::npos)
    return tree_.with_name(node, name);
  return tree_.with_name(node, std::string("_").append(class_name_.substr(stem)).append(name));
}

Node ExpressionReader::read_name(const antlr4::Token* token) {
  return token ? with_mangled_text(tree_.make(Kind::Name, span_of(token)), text(token)) : kAbsent;
}

Node ExpressionReader::read(Rules::YieldExpressionContext* context) {
  if (context->source) return tree_.make(Kind::YieldFrom, span_of(context), {read(context->source)});
  return tree_.make(Kind::Yield, span_of(context), {read(context->list)});
}

Node ExpressionReader::read(Rules::ExpressionsContext* context) {
  if (!context) return kAbsent;
  for (const Rules::ElementContext* item : context->items)
    if (item->assigned) tree_.fail(span_of(item), "an assignment expression needs parentheses here");
  return one_or_tuple(context, span_of(context));
}

Node ExpressionReader::read(Rules::ElementContext* context) {
  if (!context) return kAbsent;
  Node value = read(context->value);
  if (context->assigned) value = tree_.make(Kind::Walrus, span_of(context), {value, read(context->assigned)});
  return context->star ? tree_.make(Kind::Starred, span_of(context), {value}) : value;
}

Node ExpressionReader::read(Rules::TargetsContext* context) { return one_or_tuple(context, span_of(context)); }

Node ExpressionReader::read(Rules::TargetContext* context) {
  if (!context) return kAbsent;
  const Node value = read(context->value);
  return context->star ? tree_.make(Kind::Starred, span_of(context), {value}) : value;
}

Node ExpressionReader::read(Rules::ExpressionContext* context) {
  if (!context) return kAbsent;
  if (context->body) {
    const Node parameters = read_parameters(context->items, span_of(context->start));
    return tree_.make(Kind::Lambda, span_of(context), {parameters, read(context->body)});
  }
  const Node value = read(context->value);
  if (!context->test) return value;
  return tree_.make(Kind::Conditional, span_of(context), {read(context->test), value, read(context->otherwise)});
}

Node ExpressionReader::read(Rules::LogicContext* context) {
  if (context->rest.empty()) return read(context->first);
  OperatorStack stack(tree_);
  stack.push_operand(read(context->first), span_of(context->first));
  for (std::size_t k = 0; k < context->rest.size(); ++k) {
    const bool is_and = context->operators[k]->getType() == Rules::AND;
    stack.push_infix(is_and ? Kind::And : Kind::Or, {}, is_and ? 2 : 1);
    stack.push_operand(read(context->rest[k]), span_of(context->rest[k]));
  }
  return stack.finish();
}

Node ExpressionReader::read(Rules::ComparisonContext* context) {
  Node value = read(context->first);
  if (!context->rest.empty()) {
    Nodes chain{value};
    for (std::size_t k = 0; k < context->rest.size(); ++k) {
      const Rules::ComparatorContext* written = context->operators[k];
      CompareOp op{};
      switch (written->start->getType()) {
        case Rules::IN: op = CompareOp::In; break;
        case Rules::NOT: op = CompareOp::NotIn; break;
        case Rules::IS: op = written->stop == written->start ? CompareOp::Is : CompareOp::IsNot; break;
        default: op = static_cast<CompareOp>(index_of(kCompareSymbols, text(written->start)));
      }
      const Span span{span_of(k == 0 ? context->first : context->rest[k - 1]).begin, span_of(context->rest[k]).end};
      chain.push_back(TreeWriter::with_op(tree_.make(Kind::Comparison, span, {read(context->rest[k])}), op));
    }
    value = tree_.make(Kind::Compare, {span_of(context->first).begin, span_of(context).end}, chain);
  }
  for (auto negation = context->negations.rbegin(); negation != context->negations.rend(); ++negation)
    value = tree_.make(Kind::Not, {span_of(*negation).begin, span_of(context).end}, {value});
  return value;
}

Node ExpressionReader::read(Rules::ArithmeticContext* context) {
  if (context->rest.empty() && context->first->signs.empty()) return read_primary(context->first);
  OperatorStack stack(tree_);
  const auto push = [&](Rules::OperandContext* operand) {
    for (const antlr4::Token* sign : operand->signs)
      stack.push_prefix(static_cast<UnaryOp>(index_of(kUnarySymbols, text(sign))), span_of(sign).begin);
    stack.push_operand(read_primary(operand), {span_of(operand->value).begin, span_of(operand).end});
  };
  push(context->first);
  for (std::size_t k = 0; k < context->rest.size(); ++k) {
    const BinaryOp op = binary_op(text(context->operators[k]));
    stack.push_infix(Kind::Binary, op, kBinaryPrecedence[static_cast<int>(op)]);
    push(context->rest[k]);
  }
  return stack.finish();
}

// An operand without its signs.
Node ExpressionReader::read_primary(Rules::OperandContext* context) {
  if (context->awaited) return tree_.leaf(Kind::Unsupported, span_of(context), "await");
  Node value = read(context->value);
  for (Rules::TrailerContext* trailer : context->trailers) {
    const Span own = span_of(trailer);
    const Span span{span_of(context->value).begin, own.end};
    if (trailer->name)
      value = with_mangled_text(tree_.make(Kind::Attribute, span, {value}), text(trailer->name));
    else if (trailer->items.empty())
      value = tree_.make(Kind::Call, span, {value, read_arguments(trailer->passed, own)});
    else if (const auto* only = trailer->items[0]->lower; !trailer->comma && only && only->star)
      value = tree_.make(Kind::Subscript, span, {value, tree_.make(Kind::Tuple, own, read_each(trailer->items))});
    else
      value = tree_.make(Kind::Subscript, span, {value, one_or_tuple(trailer, {own.begin + 1, own.end - 1})});
  }
  return value;
}

Node ExpressionReader::read_arguments(Rules::ArgumentsContext* context, Span span) {
  if (!context) return tree_.make(Kind::Arguments, span);
  for (const Rules::ArgumentContext* argument : context->items)
    if (context->comma && !argument->clauses.empty())
      tree_.fail(span_of(argument), "generator expression must be parenthesized");
  return tree_.make(Kind::Arguments, span, read_each(context->items));
}

Node ExpressionReader::read(Rules::ArgumentContext* context) {
  const Span span = span_of(context);
  if (!context->first) return tree_.make(Kind::DoubleStarred, span, {read(context->value)});
  if (!context->clauses.empty()) return comprehension(Kind::Generator, span, read(context->first), context->clauses);
  if (!context->value) return read(context->first);
  if (context->first->start != context->first->stop || context->start->getType() != Rules::NAME)
    tree_.fail(span_of(context->first), "expression cannot contain assignment, perhaps you meant \"==\"?");
  return tree_.with_name(tree_.make(Kind::Keyword, span, {read(context->value)}), text(context->start));
}

Node ExpressionReader::read(Rules::SliceContext* context) {
  const Node lower = read(context->lower);
  if (!context->rest) return lower;
  return tree_.make(Kind::Slice, span_of(context), {lower, read(context->rest->upper), read(context->rest->step)});
}

Node ExpressionReader::read(Rules::AtomContext* context) {
  const Span span = span_of(context);
  switch (context->start->getType()) {
    case Rules::NAME: return read_name(context->start);
    case Rules::NUMBER: return read_number(tree_, span);
    case Rules::ELLIPSIS: return tree_.make(Kind::Ellipsis, span);
    case Rules::NONE: return tree_.make(Kind::None, span);
    case Rules::TRUE: return tree_.make(Kind::True, span);
    case Rules::FALSE: return tree_.make(Kind::False, span);
    case Rules::OPEN_PAREN: return read_group(context->grouped, span);
    case Rules::OPEN_BRACE: return read_braces(context);
    case Rules::OPEN_BRACKET: {
      const Rules::DisplayContext* display = context->listed;
      if (!display) return tree_.make(Kind::List, span);
      if (display->clauses.empty()) return tree_.make(Kind::List, span, read_each(display->items));
      return comprehension(Kind::ListComp, span, read(display->items[0]), display->clauses);
    }
    default: {
      std::vector<Span> tokens;
      for (const antlr4::Token* token : context->strings) tokens.push_back(span_of(token));
      return read_strings(tree_, tokens, [this](Span field) { return read_field(field); });
    }
  }
}

Node ExpressionReader::read_group(Rules::GroupContext* context, Span span) {
  if (!context) return tree_.make(Kind::Tuple, span);
  if (context->yielded) return read(context->yielded);
  Rules::DisplayContext* display = context->listed;
  if (!display->clauses.empty()) return comprehension(Kind::Generator, span, read(display->items[0]), display->clauses);
  const Node value = one_or_tuple(display, span);
  if (value.kind == Kind::Starred) tree_.fail(value.span, "cannot use starred expression here");
  return value;
}

Node ExpressionReader::read_braces(Rules::AtomContext* context) {
  const Span span = span_of(context);
  const bool is_dict = context->entries.empty() || context->entries[0]->value;
  for (const Rules::EntryContext* entry : context->entries)
    if (is_dict != (entry->value != nullptr))
      tree_.fail(span_of(entry), is_dict ? "':' expected after dictionary key" : "a set cannot hold a key and a value");
  const Nodes entries = read_each(context->entries);
  if (context->clauses.empty()) return tree_.make(is_dict ? Kind::Dict : Kind::Set, span, entries);
  return comprehension(is_dict ? Kind::DictComp : Kind::SetComp, span, entries[0], context->clauses);
}

Node ExpressionReader::read(Rules::EntryContext* context) {
  if (!context->key) return tree_.make(Kind::DoubleStarred, span_of(context), {read(context->value)});
  if (!context->value) return read(context->key);
  return tree_.make(Kind::Pair, span_of(context), {read(context->key), read(context->value)});
}

Node ExpressionReader::comprehension(Kind kind, Span span, Node element,
                                     const std::vector<Rules::ClauseContext*>& clauses) {
  if (element.kind == Kind::Starred || element.kind == Kind::DoubleStarred)
    tree_.fail(element.span, "unpacking cannot be used in a comprehension");
  for (const Rules::ClauseContext* clause : clauses)
    if (clause->isAsync) return tree_.leaf(Kind::Unsupported, span_of(clause), "async for");
  return tree_.make(kind, span, read_each(clauses, {element}));
}

Node ExpressionReader::read(Rules::ClauseContext* context) {
  Nodes head{read(context->assigned), read(context->iterable)};
  return tree_.make(Kind::Clause, span_of(context), read_each(context->conditions, std::move(head)));
}

Node ExpressionReader::read_field(Span field) {
  Parser parser(tree_.source(), tokenize_field(tree_.source(), field), field.end);
  return read_group(parser.replacementField()->contents, field);
}

// The markers `/` and `*` leave no node: they settle the kinds of their neighbors.
Node ExpressionReader::read_parameters(const std::vector<WrittenParameter>& written, Span span) {
  Nodes parameters;
  ParameterKind next = ParameterKind::Positional;
  const Rules::ParameterNameContext* bare_star = nullptr;
  for (const auto& [head, fallback] : written) {
    const std::size_t marker = head->start->getType();
    const Span at = span_of(head);
    if (next == ParameterKind::VarKeyword) tree_.fail(at, "arguments cannot follow var-keyword argument");
    if (marker != Rules::NAME && fallback) tree_.fail(at, "this parameter cannot have a default value");
    if (marker == Rules::SLASH) {
      if (next != ParameterKind::Positional) tree_.fail(at, "/ must be ahead of *");
      if (parameters.empty()) tree_.fail(at, "at least one argument must precede /");
      if (parameters[0].op == static_cast<int>(ParameterKind::PositionalOnly)) tree_.fail(at, "/ may appear only once");
      for (Node& before : parameters) before = TreeWriter::with_op(before, ParameterKind::PositionalOnly);
      continue;
    }
    ParameterKind kind = next;
    if (marker == Rules::STAR) {
      if (next == ParameterKind::KeywordOnly) tree_.fail(at, "* argument may appear only once");
      kind = ParameterKind::VarPositional;
      next = ParameterKind::KeywordOnly;
    }
    if (marker == Rules::DOUBLE_STAR) kind = next = ParameterKind::VarKeyword;
    if (kind == ParameterKind::KeywordOnly) bare_star = nullptr;
    if (!head->name) {
      bare_star = head;
      continue;
    }
    const Node parameter = tree_.make(Kind::Parameter, span_of(head->name), {read(fallback)});
    parameters.push_back(TreeWriter::with_op(with_mangled_text(parameter, text(head->name)), kind));
  }
  if (bare_star) tree_.fail(span_of(bare_star), "named arguments must follow bare *");
  return tree_.make(Kind::Parameters, span, parameters);
}

}  // namespace msc::syntax
