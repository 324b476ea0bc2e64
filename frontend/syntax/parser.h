// The generated parser, set up to read lexemes in place and to stop at the first mistake with a SyntaxError.
#pragma once

#include <PythonParser.h>

#include <memory>
#include <vector>

#include "frontend/syntax/tokenize.h"

namespace msc::syntax {

using Rules = grammar::PythonParser;

class Parser final : public Rules {
 public:
  Parser(const Source& source, const std::vector<Lexeme>& lexemes, std::uint32_t end);

  // Null at the end of the file. The previous statement's contexts are freed.
  StatementContext* next_statement();

  void enterRule(antlr4::ParserRuleContext* context, std::size_t state, std::size_t rule) override;

 private:
  const Source& source_;
  std::unique_ptr<antlr4::TokenStream> tokens_;
  std::vector<antlr4::ParserRuleContext*> open_expressions_;
};

inline Span span_of(const antlr4::Token* token) {
  return {static_cast<std::uint32_t>(token->getStartIndex()), static_cast<std::uint32_t>(token->getStopIndex() + 1)};
}

inline Span span_of(const antlr4::ParserRuleContext* context) {
  return {span_of(context->start).begin, span_of(context->stop).end};
}

}  // namespace msc::syntax
