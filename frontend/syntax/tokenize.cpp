#include "frontend/syntax/tokenize.h"

#include <PythonLexer.h>
#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "frontend/syntax/limits.h"
#include "frontend/syntax/parse.h"
#include "frontend/text/unicode.h"

namespace msc::syntax {
namespace {

using Lexer = grammar::PythonLexer;

// ANTLR works out a transition the first time that a state meets a character, at some microseconds each. So each
// byte reads as one representative of the bytes that the grammar cannot tell apart.
constexpr std::array<unsigned char, 256> kRepresentative = [] {
  std::array<unsigned char, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    const int lower = byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
    const bool is_plain_letter =
        lower >= 'g' && lower <= 'z' && std::string_view("jorux").find(static_cast<char>(lower)) == std::string::npos;
    table[byte] = lower;
    if (byte >= 0x80 || is_plain_letter) table[byte] = 'z';
    if (lower == 'c' || lower == 'd') table[byte] = 'a';
    if (byte >= '1' && byte <= '9') table[byte] = '1';
  }
  return table;
}();

// Feeds the lexer bytes in place, so that token indices are offsets into the source.
class ByteStream final : public antlr4::CharStream {
 public:
  ByteStream(std::string_view text, std::size_t start) : text_(text), at_(start) {}

  std::size_t LA(ssize_t ahead) override {
    const std::size_t at = at_ + ahead - (ahead > 0);
    return at < text_.size() ? kRepresentative[static_cast<unsigned char>(text_[at])] : EOF;
  }
  void consume() override { ++at_; }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  std::size_t index() override { return at_; }
  void seek(std::size_t index) override { at_ = index; }
  std::size_t size() override { return text_.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval& range) override {
    return std::string(text_.substr(range.a, range.length()));
  }
  std::string toString() const override { return std::string(text_); }

 private:
  std::string_view text_;
  std::size_t at_;
};

std::uint32_t keyword_or_name(const Lexer& lexer, std::string_view word) {
  static const auto& keywords = *[&] {
    auto* table = new std::unordered_map<std::string_view, std::uint32_t>;
    for (std::uint32_t type = Lexer::FALSE; type <= Lexer::YIELD; ++type) {
      const std::string_view quoted = lexer.getTokenNames()[type];
      table->emplace(quoted.substr(1, quoted.size() - 2), type);
    }
    return table;
  }();
  const auto found = keywords.find(word);
  return found == keywords.end() ? std::uint32_t{Lexer::NAME} : found->second;
}

// Measured with tabs of eight columns and of one. If the two order lines differently, the meaning would depend on
// the reader's editor.
struct Indentation {
  int wide = 0;
  int narrow = 0;
};

Indentation measure(std::string_view space) {
  Indentation indentation;
  for (const char c : space) {
    if (c == '\f')
      indentation = {};
    else
      indentation = {c == '\t' ? (indentation.wide / 8 + 1) * 8 : indentation.wide + 1, indentation.narrow + 1};
  }
  return indentation;
}

class Tokenizer {
 public:
  Tokenizer(const Source& source, Span range, bool is_field)
      : source_(source), range_(range), bytes_(source.text.substr(0, range.end), range.begin), is_field_(is_field) {}

  std::vector<Lexeme> run() && {
    for (auto token = lexer_.nextToken(); token->getType() != Lexer::EOF; token = lexer_.nextToken()) {
      const auto begin = static_cast<std::uint32_t>(token->getStartIndex());
      const auto end = static_cast<std::uint32_t>(token->getStopIndex() + 1);
      take({static_cast<std::uint32_t>(token->getType()), {begin, end}});
    }
    if (!brackets_.empty()) {
      const Span open = out_[brackets_.back().index].span;
      fail(open, fmt::format("'{}' was never closed", text(open)));
    }
    if (!is_field_) end_line();
    for (; indents_.size() > 1; indents_.pop_back()) add_marker(Lexer::DEDENT);
    return std::move(out_);
  }

 private:
  struct Bracket {
    std::size_t index;              // In out_.
    bool holds_with_items = false;  // A comma or `as` stands directly inside.
  };

  [[noreturn]] void fail(Span span, std::string message, bool is_indentation = false) const {
    throw SyntaxError{&source_, span, std::move(message), is_indentation};
  }
  std::string_view text(Span span) const { return source_.text.substr(span.begin, span.end - span.begin); }
  bool at_line_start() const { return !is_field_ && out_.size() == line_start_; }
  void add_marker(std::uint32_t type) { out_.push_back({type, {out_.back().span.end, out_.back().span.end}}); }

  void take(Lexeme token) {
    switch (token.type) {
      case Lexer::COMMENT: return;
      case Lexer::CONTINUATION:
        if (token.span.end == range_.end) fail(token.span, "unexpected end of file after a line continuation");
        return;
      case Lexer::SPACE:
        if (at_line_start() && indentation_.narrow == 0) indentation_ = measure(text(token.span));
        return;
      case Lexer::NEWLINE:
        if (brackets_.empty() && !is_field_) end_line();
        return;
      case Lexer::UNKNOWN: fail_at_character(token.span.begin);
      case Lexer::UNTERMINATED: {
        const bool is_long = text(token.span).ends_with("'''") || text(token.span).ends_with(R"(""")");
        fail(token.span, is_long ? "unterminated triple-quoted string literal" : "unterminated string literal");
      }
      case Lexer::NAME:
        check_name(token.span);
        token.type = keyword_or_name(lexer_, text(token.span));
        break;
      default: break;
    }
    if (at_line_start()) begin_line(token);
    if (!out_.empty()) check_neighbors(out_.back(), token);
    track_brackets(token);
    out_.push_back(token);
  }

  [[noreturn]] void fail_at_character(std::uint32_t at) const {
    const auto [code, size] = text::first_character(source_.text.substr(at));
    const Span span{at, at + size};
    const auto number = static_cast<std::uint32_t>(code);
    if (code == '\\') fail(span, "unexpected character after line continuation character");
    if (code < ' ' || (code >= 0x7F && code <= 0xA0) || (code >= 0x2000 && code <= 0x200F) || code == 0xFEFF)
      fail(span, fmt::format("invalid non-printable character U+{:04X}", number));
    fail(span, fmt::format("invalid character '{}' (U+{:04X})", text(span), number));
  }

  void check_name(Span name) const {
    for (std::uint32_t at = name.begin; at < name.end;) {
      const auto [code, size] = text::first_character(source_.text.substr(at));
      if (size > 1 && !text::may_be_in_name(code, at == name.begin)) fail_at_character(at);
      at += size;
    }
  }

  void check_neighbors(Lexeme before, Lexeme token) const {
    if (before.type == token.type && (token.type == Lexer::COMMA || token.type == Lexer::SEMICOLON))
      fail(token.span, fmt::format("invalid syntax: unexpected '{}'", text(token.span)));
    if (before.type == Lexer::NUMBER && token.type == Lexer::NAME && before.span.end == token.span.begin)
      fail({before.span.begin, token.span.end}, "invalid number literal");
  }

  void track_brackets(Lexeme token) {
    switch (token.type) {
      case Lexer::OPEN_PAREN:
      case Lexer::OPEN_BRACKET:
      case Lexer::OPEN_BRACE:
        if (brackets_.size() == kMaxBracketDepth)
          fail(token.span, fmt::format("too many nested brackets: the limit is {}", kMaxBracketDepth));
        brackets_.push_back({out_.size()});
        break;
      case Lexer::CLOSE_PAREN:
      case Lexer::CLOSE_BRACKET:
      case Lexer::CLOSE_BRACE: close_bracket(token); break;
      case Lexer::COMMA:
      case Lexer::AS:
        if (!brackets_.empty()) brackets_.back().holds_with_items = true;
        break;
      case Lexer::COLON:
        // `with (a as b, c):` lists items, and `with (a, b)[0]:` starts an expression. Only the colon tells.
        if (closed_.holds_with_items && out_.back().type == Lexer::CLOSE_PAREN && closed_.index > 0 &&
            out_[closed_.index - 1].type == Lexer::WITH)
          out_[closed_.index].type = Lexer::OPEN_WITH_ITEMS;
        break;
      default: break;
    }
  }

  void close_bracket(Lexeme token) {
    if (brackets_.empty()) fail(token.span, fmt::format("unmatched '{}'", text(token.span)));
    closed_ = brackets_.back();
    brackets_.pop_back();
    const Lexeme open = out_[closed_.index];
    if (token.type != open.type + 1) {  // The grammar lists each closing bracket after its opening one.
      fail(token.span, fmt::format("closing '{}' does not match the opening '{}' on line {}", text(token.span),
                                   text(open.span), source_.position(open.span.begin).line));
    }
  }

  void begin_line(Lexeme first) {
    constexpr const char* kAmbiguous = "inconsistent use of tabs and spaces in indentation";
    if (indentation_.wide > indents_.back().wide) {
      if (indentation_.narrow <= indents_.back().narrow) fail(first.span, kAmbiguous, true);
      if (indents_.size() > kMaxIndentDepth)
        fail(first.span, fmt::format("too many levels of indentation: the limit is {}", kMaxIndentDepth), true);
      indents_.push_back(indentation_);
      out_.push_back({Lexer::INDENT, first.span});
      // `match` is a keyword only where the block below it begins with `case`.
      if (text(first.span) == "case" && text(out_[header_].span) == "match" && out_[header_].type == Lexer::NAME)
        out_[header_].type = Lexer::MATCH;
    }
    for (; indentation_.wide < indents_.back().wide; indents_.pop_back()) add_marker(Lexer::DEDENT);
    if (indentation_.wide != indents_.back().wide)
      fail(first.span, "unindent does not match any outer indentation level", true);
    if (indentation_.narrow != indents_.back().narrow) fail(first.span, kAmbiguous, true);
    header_ = out_.size();
  }

  void end_line() {
    if (!at_line_start()) add_marker(Lexer::NEWLINE);
    line_start_ = out_.size();
    indentation_ = {};
  }

  const Source& source_;
  Span range_;
  ByteStream bytes_;
  Lexer lexer_{&bytes_};
  bool is_field_;

  std::vector<Lexeme> out_;
  std::size_t line_start_ = 0;  // Where in out_ the current logical line begins.
  std::size_t header_ = 0;      // The first token of the last line that had any.
  Indentation indentation_;
  std::vector<Indentation> indents_{1};
  std::vector<Bracket> brackets_;
  Bracket closed_{0};  // The last to close.
};

}  // namespace

std::vector<Lexeme> tokenize_file(const Source& source) {
  return Tokenizer(source, {0, static_cast<std::uint32_t>(source.text.size())}, false).run();
}

std::vector<Lexeme> tokenize_field(const Source& source, Span field) { return Tokenizer(source, field, true).run(); }

}  // namespace msc::syntax
