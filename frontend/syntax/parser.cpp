#include "frontend/syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/syntax/limits.h"
#include "frontend/syntax/parse.h"

namespace msc::syntax {
namespace {

using antlr4::Token;

// A quarter the size of ANTLR's own token, and never allocated alone.
class SpanToken final : public Token {
 public:
  SpanToken(Lexeme lexeme, std::size_t index) : lexeme_(lexeme), index_(static_cast<std::uint32_t>(index)) {}

  static constexpr std::uint32_t kEnd = 0;

  std::size_t getType() const override { return lexeme_.type == kEnd ? EOF : lexeme_.type; }
  std::size_t getTokenIndex() const override { return index_; }
  std::size_t getStartIndex() const override { return lexeme_.span.begin; }
  std::size_t getStopIndex() const override { return std::size_t{lexeme_.span.end} - 1; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }

  // ANTLR wants these only for its own messages.
  std::string getText() const override { return {}; }
  std::size_t getLine() const override { return 0; }
  std::size_t getCharPositionInLine() const override { return 0; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }
  std::string toString() const override { return {}; }

 private:
  Lexeme lexeme_;
  std::uint32_t index_;
};

class SpanTokens final : public antlr4::TokenStream {
 public:
  SpanTokens(const std::vector<Lexeme>& lexemes, std::uint32_t end) {
    tokens_.reserve(lexemes.size() + 1);
    for (const Lexeme& lexeme : lexemes) tokens_.emplace_back(lexeme, tokens_.size());
    tokens_.emplace_back(Lexeme{SpanToken::kEnd, {end, end}}, tokens_.size());
  }

  SpanToken* LT(ssize_t ahead) override {
    const ssize_t at = static_cast<ssize_t>(at_) + ahead - (ahead > 0);
    return at < 0 ? nullptr : get(at);
  }
  std::size_t LA(ssize_t ahead) override { return LT(ahead)->getType(); }
  SpanToken* get(std::size_t index) const override { return &tokens_[std::min(index, tokens_.size() - 1)]; }
  void consume() override { ++at_; }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  std::size_t index() override { return at_; }
  void seek(std::size_t index) override { at_ = index; }
  std::size_t size() override { return tokens_.size(); }

  // ANTLR wants these only for its own messages.
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval&) override { return {}; }
  std::string getText(antlr4::RuleContext*) override { return {}; }
  std::string getText(Token*, Token*) override { return {}; }

 private:
  mutable std::vector<SpanToken> tokens_;
  std::size_t at_ = 0;
};

bool is_one_of(const Token* token, std::initializer_list<std::size_t> types) {
  return token && std::find(types.begin(), types.end(), token->getType()) != types.end();
}

// Words the first mistake as CPython would, as far as the next token and the rule at hand can tell.
class FirstMistake final : public antlr4::DefaultErrorStrategy {
 public:
  explicit FirstMistake(const Source& source) : source_(source) {}

  void sync(antlr4::Parser*) override {}
  void reportMatch(antlr4::Parser*) override {}
  Token* recoverInline(antlr4::Parser* parser) override { throw explain(*parser); }
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException&) override { throw explain(*parser); }

 private:
  std::string_view text(const Token* token) const {
    const Span span = span_of(token);
    return source_.text.substr(span.begin, span.end - span.begin);
  }

  SyntaxError explain(antlr4::Parser& parser) const {
    antlr4::TokenStream& tokens = *parser.getTokenStream();
    const Token* found = tokens.LT(1);
    const antlr4::misc::IntervalSet expected = parser.getExpectedTokens();
    if (found->getType() == Rules::INDENT) return {&source_, span_of(found), "unexpected indent", true};
    if (expected.size() == 1 && expected.contains(std::size_t{Rules::INDENT})) return missing_block(tokens);
    return {&source_, span_of(found), cause(parser, expected)};
  }

  SyntaxError missing_block(antlr4::TokenStream& tokens) const {
    ssize_t header = -2;  // The colon.
    while (tokens.LT(header - 1) && !is_one_of(tokens.LT(header - 1), {Rules::NEWLINE, Rules::INDENT, Rules::DEDENT}))
      --header;
    ssize_t next = 1;
    while (tokens.LA(next) == Rules::DEDENT) ++next;
    const Token* keyword = tokens.LT(header);
    return {&source_, span_of(tokens.LT(tokens.LA(next) == Token::EOF ? -1 : next)),
            fmt::format("expected an indented block after '{}' on line {}", text(keyword),
                        source_.position(span_of(keyword).begin).line),
            true};
  }

  std::string cause(antlr4::Parser& parser, const antlr4::misc::IntervalSet& expected) const {
    const Token* found = parser.getTokenStream()->LT(1);
    const Token* before = parser.getTokenStream()->LT(-1);
    const auto expects = [&](std::size_t type) { return expected.contains(type); };
    const bool operands_touch =
        is_one_of(found, {Rules::NAME, Rules::NUMBER, Rules::STRING, Rules::TRUE, Rules::FALSE, Rules::NONE}) &&
        is_one_of(before, {Rules::NAME, Rules::NUMBER, Rules::STRING, Rules::TRUE, Rules::FALSE, Rules::NONE,
                           Rules::CLOSE_PAREN, Rules::CLOSE_BRACKET, Rules::CLOSE_BRACE});
    const bool in_brackets =
        expects(Rules::CLOSE_PAREN) || expects(Rules::CLOSE_BRACKET) || expects(Rules::CLOSE_BRACE);

    if (operands_touch && text(before) == "print") return "missing parentheses in call to 'print'";
    if (operands_touch && in_brackets) return "invalid syntax: perhaps you forgot a comma?";
    if (found->getType() == Rules::ASSIGN && parser.getContext()->getRuleIndex() == Rules::RuleArm)
      return "invalid syntax: perhaps you meant '==' or ':=' instead of '='?";
    if (expected.size() == 1) {
      if (expects(Rules::NAME)) return "expected a name, found " + describe(found);
      if (expects(Rules::ELSE)) return "expected 'else' after 'if' expression";
      const std::string literal(parser.getVocabulary().getLiteralName(expected.getMinElement()));
      if (!literal.empty() && !expects(Rules::NEWLINE)) return "expected " + literal;
    }
    if (expects(Rules::NUMBER) && !expects(Rules::PASS)) return "expected an expression, found " + describe(found);
    return "invalid syntax: unexpected " + describe(found);
  }

  std::string describe(const Token* token) const {
    if (is_one_of(token, {Rules::NEWLINE, Rules::DEDENT})) return "end of line";
    if (token->getType() == Token::EOF) return "end of input";
    if (token->getType() == Rules::STRING) return "string";
    return fmt::format("'{:.40}'", text(token));
  }

  const Source& source_;
};

}  // namespace

Parser::Parser(const Source& source, const std::vector<Lexeme>& lexemes, std::uint32_t end)
    : Rules(nullptr), source_(source), tokens_(std::make_unique<SpanTokens>(lexemes, end)) {
  setTokenStream(tokens_.get());
  setBuildParseTree(false);
  setErrorHandler(std::make_shared<FirstMistake>(source));
}

Rules::StatementContext* Parser::next_statement() {
  open_expressions_.clear();
  _tracker.reset();
  return topLevel()->next;
}

// Lambdas and conditionals nest without brackets, so the tokenizer's limits do not bound this recursion.
void Parser::enterRule(antlr4::ParserRuleContext* context, std::size_t state, std::size_t rule) {
  Rules::enterRule(context, state, rule);
  if (rule != RuleExpression) return;
  while (!open_expressions_.empty() && open_expressions_.back()->stop) open_expressions_.pop_back();
  open_expressions_.push_back(context);
  if (open_expressions_.size() > kMaxTreeDepth) {
    throw SyntaxError{&source_, span_of(context->start),
                      fmt::format("expression is nested too deeply: the limit is {}", kMaxTreeDepth)};
  }
}

}  // namespace msc::syntax
