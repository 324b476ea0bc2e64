#include "frontend/syntax/statements.h"

#include <fmt/core.h>

#include "frontend/syntax/expressions.h"
#include "frontend/syntax/limits.h"

namespace msc::syntax {
namespace {

class StatementReader {
 public:
  explicit StatementReader(TreeWriter& tree) : tree_(tree), expressions_(tree) {}

  // A line of simple statements adds several.
  void append(Rules::StatementContext* context, Nodes& block) {
    if (context->line)
      append(context->line, block);
    else
      block.push_back(read_compound(context));
  }

 private:
  void append(Rules::SimpleStatementsContext* context, Nodes& block) {
    for (Rules::SimpleStatementContext* item : context->items) block.push_back(read_simple(item));
  }

  Node read(Rules::BlockContext* context) {
    if (!context) return kAbsent;
    Nodes block;
    if (context->line) append(context->line, block);
    for (Rules::StatementContext* statement : context->statements) append(statement, block);
    return tree_.make(Kind::Block, {block.front().span.begin, block.back().span.end}, block);
  }

  Node read_simple(Rules::SimpleStatementContext* context) {
    const Span span = span_of(context);
    switch (const std::size_t keyword = context->start->getType()) {
      case Rules::PASS: return tree_.make(Kind::Pass, span);
      case Rules::BREAK: return tree_.make(Kind::Break, span);
      case Rules::CONTINUE: return tree_.make(Kind::Continue, span);
      case Rules::DEL: return tree_.make(Kind::Delete, span, expressions_.read_each(context->list->items));
      case Rules::RETURN: return tree_.make(Kind::Return, span, {expressions_.read(context->list)});
      case Rules::RAISE:
      case Rules::ASSERT:
        return tree_.make(keyword == Rules::RAISE ? Kind::Raise : Kind::Assert, span,
                          {expressions_.read(context->first), expressions_.read(context->second)});
      case Rules::GLOBAL:
      case Rules::NONLOCAL: {
        Nodes names;
        for (const antlr4::Token* name : context->names) names.push_back(expressions_.read_name(name));
        return tree_.make(keyword == Rules::GLOBAL ? Kind::Global : Kind::Nonlocal, span, names);
      }
      case Rules::IMPORT: return tree_.make(Kind::Import, span, read_aliases(context));
      case Rules::FROM: return read_from_import(context);
      default: return read_assignment(context->assigned);
    }
  }

  Node read_assignment(Rules::AssignmentContext* context) {
    const Span span = span_of(context);
    Nodes sides;
    for (Rules::SideContext* side : context->sides)
      sides.push_back(side->list ? expressions_.read(side->list) : expressions_.read(side->yielded));
    if (context->annotation) {
      const Node value = sides.size() == 2 ? sides[1] : kAbsent;
      return tree_.make(Kind::AnnAssign, span, {sides[0], expressions_.read(context->annotation), value});
    }
    if (context->augmented) {
      const std::string_view symbol = expressions_.text(context->augmented);
      return TreeWriter::with_op(tree_.make(Kind::AugAssign, span, sides),
                                 binary_op(symbol.substr(0, symbol.size() - 1)));
    }
    std::rotate(sides.begin(), sides.end() - 1, sides.end());  // The value leads.
    return tree_.make(sides.size() == 1 ? Kind::Expression : Kind::Assign, span, sides);
  }

  std::string dotted(const Rules::DottedNameContext* context) const {
    std::string name;
    for (const antlr4::Token* part : context->parts)
      name.append(name.empty() ? "" : ".").append(expressions_.text(part));
    return name;
  }

  Nodes read_aliases(Rules::SimpleStatementContext* statement) {
    if (statement->stop->getType() == Rules::COMMA)
      tree_.fail(span_of(statement->stop), "trailing comma not allowed without surrounding parentheses");
    Nodes aliases;
    for (Rules::AliasContext* alias : statement->imported->items) {
      if (statement->start->getType() == Rules::FROM && alias->original->parts.size() > 1)
        tree_.fail(span_of(alias->original), "invalid syntax: a name imported with 'from' cannot be dotted");
      const Node node = tree_.make(Kind::Alias, span_of(alias), {expressions_.read_name(alias->renamed)});
      aliases.push_back(tree_.with_name(node, dotted(alias->original)));
    }
    return aliases;
  }

  Node read_from_import(Rules::SimpleStatementContext* context) {
    std::string module;
    for (const antlr4::Token* dots : context->dots) module += expressions_.text(dots);
    if (context->package) module += dotted(context->package);
    if (module.empty()) tree_.fail(span_of(context), "expected a module name after 'from'");
    const Nodes aliases = context->star
                              ? Nodes{tree_.with_text(tree_.make(Kind::Alias, span_of(context->star), {kAbsent}), "*")}
                              : read_aliases(context);
    return tree_.with_text(tree_.make(Kind::ImportFrom, span_of(context), aliases), module);
  }

  Node read_compound(Rules::StatementContext* context) {
    const Span span = span_of(context);
    if (!context->decorators.empty() && !context->function && !context->type)
      tree_.fail(span_of(context->decorators.back()), "a decorator must be followed by 'def' or 'class'");
    if (context->isAsync) {
      if (context->type) tree_.fail(span_of(context->isAsync), "invalid syntax: a class cannot be 'async'");
      const char* feature = context->function ? "async def" : context->forLoop ? "async for" : "async with";
      return tree_.leaf(Kind::Unsupported, {span_of(context->isAsync).begin, span.end}, feature);
    }
    if (context->matched) return tree_.leaf(Kind::Unsupported, span, "match");
    if (context->function) return read_function(context->function, context->decorators);
    if (context->type) return read_class(context->type, context->decorators);
    if (context->branch) return read_if(context->branch);
    if (context->guarded) return read_try(context->guarded);
    if (context->managed) return read_with(context->managed);
    if (const auto* loop = context->whileLoop) {
      return tree_.make(Kind::While, span,
                        {expressions_.read(loop->loop->test), read(loop->loop->body), read(loop->otherwise)});
    }
    const Rules::ForStatementContext* loop = context->forLoop;
    return tree_.make(Kind::For, span,
                      {expressions_.read(loop->assigned), expressions_.read(loop->iterable), read(loop->body),
                       read(loop->otherwise)});
  }

  Node read_if(Rules::IfStatementContext* context) {
    const auto& arms = context->arms;
    if (arms.size() > kMaxTreeDepth)
      tree_.fail(span_of(arms[kMaxTreeDepth]), fmt::format("'elif' chain is too deep: the limit is {}", kMaxTreeDepth));
    std::vector<std::pair<Node, Node>> written;
    for (Rules::ArmContext* arm : arms) written.push_back({expressions_.read(arm->test), read(arm->body)});

    Node rest = read(context->otherwise);
    for (std::size_t k = arms.size(); k-- > 0;) {
      const std::uint32_t keyword =
          static_cast<std::uint32_t>(tree_.source().text.rfind(k == 0 ? "if" : "elif", span_of(arms[k]).begin - 1));
      const Span span{keyword, span_of(context).end};
      rest = tree_.make(Kind::If, span, {written[k].first, written[k].second, rest});
      if (k > 0) rest = tree_.make(Kind::Block, span, {rest});
    }
    return rest;
  }

  Node read_try(Rules::TryStatementContext* context) {
    const Span keyword = span_of(context->start);
    if (context->handlers.empty() && (context->otherwise || !context->cleanup))
      tree_.fail(keyword, "expected 'except' or 'finally' block");
    Nodes parts{read(context->body), read(context->otherwise), read(context->cleanup)};
    for (Rules::HandlerContext* handler : context->handlers) {
      if (handler->star) return tree_.leaf(Kind::Unsupported, span_of(handler), "except*");
      if (!handler->type && handler != context->handlers.back())
        tree_.fail(span_of(handler->start), "default 'except:' must be last");
      parts.push_back(
          tree_.make(Kind::Handler, span_of(handler),
                     {expressions_.read(handler->type), expressions_.read_name(handler->name), read(handler->body)}));
    }
    return tree_.make(Kind::Try, span_of(context), parts);
  }

  Node read_with(Rules::WithStatementContext* context) {
    const auto& items = context->managers->items;
    if (items.size() > kMaxIndentDepth)
      tree_.fail(span_of(items[kMaxIndentDepth]), "too many statically nested blocks");
    const Span span = span_of(context);
    Node inner = read(context->body);
    for (std::size_t k = items.size(); k-- > 0;) {
      inner = tree_.make(Kind::With, span,
                         {expressions_.read(items[k]->manager), expressions_.read(items[k]->assigned), inner});
      if (k > 0) inner = tree_.make(Kind::Block, span, {inner});
    }
    return inner;
  }

  Node read_function(Rules::FunctionDefinitionContext* context, const std::vector<Rules::ElementContext*>& decorators) {
    Nodes parts{expressions_.read_parameters(context->items, span_of(context->name)), read(context->body)};
    return definition(Kind::Function, span_of(context), context->name, expressions_.read_each(decorators, parts));
  }

  Node read_class(Rules::ClassDefinitionContext* context, const std::vector<Rules::ElementContext*>& decorators) {
    Nodes parts{expressions_.read_arguments(context->bases, span_of(context->name))};
    const std::string_view outer = expressions_.enter_class(expressions_.text(context->name));
    parts.push_back(read(context->body));
    expressions_.enter_class(outer);
    return definition(Kind::Class, span_of(context), context->name, expressions_.read_each(decorators, parts));
  }

  Node definition(Kind kind, Span span, const antlr4::Token* name, const Nodes& parts) {
    return expressions_.with_mangled_text(tree_.make(kind, span, parts), expressions_.text(name));
  }

  TreeWriter& tree_;
  ExpressionReader expressions_;
};

}  // namespace

Node read_file(TreeWriter& tree) {
  const auto end = static_cast<std::uint32_t>(tree.source().text.size());
  Parser parser(tree.source(), tokenize_file(tree.source()), end);
  StatementReader reader(tree);
  Nodes block;
  while (Rules::StatementContext* statement = parser.next_statement()) reader.append(statement, block);
  return tree.make(Kind::Block, {0, end}, block);
}

}  // namespace msc::syntax
