#include "frontend/syntax/literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "frontend/text/utf8.h"

namespace msc::syntax {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_one_of(char c, std::string_view set) { return set.find(c) != kNowhere; }

// One string token, taken apart.
struct Literal {
  Span body;
  bool is_raw;
  bool is_bytes;
  bool is_formatted;
};

Literal split_literal(std::string_view token, Span span) {
  const auto opening = static_cast<std::uint32_t>(token.find_first_of("'\""));
  const std::string_view prefix = token.substr(0, opening);
  const std::uint32_t quotes = token.substr(opening).starts_with(std::string(3, token[opening])) ? 3 : 1;
  return {{span.begin + opening + quotes, span.end - quotes},
          prefix.find_first_of("rR") != kNowhere,
          prefix.find_first_of("bB") != kNowhere,
          prefix.find_first_of("fF") != kNowhere};
}

// The pieces of a string or of a format spec, with the text since the last field still open.
struct Pieces {
  Nodes nodes;
  std::string text;
};

class StringReader {
 public:
  StringReader(TreeWriter& tree, Span whole, FunctionRef<Node(Span)> read_field)
      : tree_(tree), text_(tree.source().text), whole_(whole), read_field_(read_field) {}

  Node read(std::span<const Span> tokens) {
    Pieces pieces;
    bool is_formatted = false;
    const bool is_bytes = split_literal(tree_.text(tokens[0]), tokens[0]).is_bytes;
    for (const Span token : tokens) {
      literal_ = split_literal(tree_.text(token), token);
      if (literal_.is_bytes != is_bytes) tree_.fail(whole_, "cannot mix bytes and nonbytes literals");
      is_formatted |= literal_.is_formatted;
      at_ = literal_.body.begin;
      read_body(pieces, 0);
    }
    if (named_escape_) return tree_.leaf(Kind::Unsupported, *named_escape_, "\\N{...} escape");
    if (!is_formatted) return tree_.leaf(is_bytes ? Kind::Bytes : Kind::String, whole_, pieces.text);
    return close(pieces, whole_);
  }

 private:
  bool at_end() const { return at_ >= literal_.body.end; }
  std::string_view rest() const { return text_.substr(at_, literal_.body.end - at_); }
  bool take(std::string_view expected) {
    if (!rest().starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }
  [[noreturn]] void fail_here(std::string message) const { tree_.fail({at_, at_ + 1}, std::move(message)); }

  void flush(Pieces& pieces) {
    if (!pieces.text.empty()) pieces.nodes.push_back(tree_.leaf(Kind::String, whole_, pieces.text));
    pieces.text.clear();
  }

  Node close(Pieces& pieces, Span span) {
    flush(pieces);
    return tree_.make(Kind::FString, span, pieces.nodes);
  }

  // At depth 0, reads to the end of the literal; in a format spec, up to its closing brace.
  void read_body(Pieces& pieces, int depth) {
    while (!at_end()) {
      const char c = text_[at_];
      if (c == '\\' && !literal_.is_raw) {
        read_escape(pieces.text);
      } else if (!literal_.is_formatted || !is_one_of(c, "{}")) {
        if (literal_.is_bytes && (c & 0x80)) fail_here("bytes can only contain ASCII literal characters");
        pieces.text += text_[at_++];
      } else if (depth == 0 && (take("{{") || take("}}"))) {
        pieces.text += c;
      } else if (c == '{') {
        read_replacement(pieces, depth);
      } else if (depth == 0) {
        fail_here("f-string: single '}' is not allowed");
      } else {
        return;
      }
    }
  }

  void read_escape(std::string& out) {
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
    const std::uint32_t begin = at_++;
    const char c = text_[at_];
    if (take("\n")) return;
    if (is_one_of(c, kLetters)) {
      out += kMeanings[kLetters.find(text_[at_++])];
    } else if (c >= '0' && c <= '7') {
      append_code(out, read_digits(3, 8));
    } else if (c == 'x' || (!literal_.is_bytes && is_one_of(c, "uU"))) {
      const std::uint32_t digits = c == 'x' ? 2 : c == 'u' ? 4 : 8;
      const std::uint32_t first = ++at_;
      const std::uint32_t code = read_digits(digits, 16);
      if (at_ - first < digits)
        tree_.fail({begin, at_}, fmt::format("truncated \\{}{} escape", c, std::string(digits, 'X')));
      if (code > 0x10FFFF) tree_.fail({begin, at_}, "illegal Unicode character");
      append_code(out, code);
    } else if (c == 'N' && !literal_.is_bytes) {
      if (!take("N{") || rest().find('}') == kNowhere) tree_.fail({begin, at_ + 1}, "malformed \\N character escape");
      at_ += rest().find('}') + 1;
      named_escape_ = Span{begin, at_};
    } else {
      out += '\\';
    }
  }

  std::uint32_t read_digits(std::size_t most, int base) {
    const std::string_view digits = rest().substr(0, most);
    std::uint32_t code = 0;
    at_ += std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr - digits.data();
    return code;
  }

  void append_code(std::string& out, std::uint32_t code) const {
    if (literal_.is_bytes)
      out += static_cast<char>(code);
    else
      text::append_code_point(out, code);
  }

  // {expression=!conversion:spec}
  void read_replacement(Pieces& pieces, int depth) {
    if (depth == 2) fail_here("f-string: expressions nested too deeply");
    const std::uint32_t open = at_++;
    skip_expression();
    const Span field{open + 1, at_};
    if (tree_.text(field).find_first_not_of(" \t\n\f") == kNowhere && !at_end())
      tree_.fail({open, at_ + 1}, "f-string: empty expression not allowed");

    const bool echoes = take("=");
    if (echoes) {
      while (!at_end() && is_one_of(text_[at_], " \t\n\f")) ++at_;
      pieces.text += tree_.text({field.begin, at_});
    }
    char conversion = 0;
    if (take("!")) {
      if (at_end() || !is_one_of(text_[at_], "sra"))
        fail_here("f-string: invalid conversion character: expected 's', 'r', or 'a'");
      conversion = text_[at_++];
    }
    Node spec = kAbsent;
    if (take(":")) {
      const std::uint32_t begin = at_;
      Pieces spec_pieces;
      read_body(spec_pieces, depth + 1);
      spec = close(spec_pieces, {begin, at_});
    }
    if (!take("}")) fail_here("f-string: expecting '}'");
    if (echoes && !conversion && !spec.present()) conversion = 'r';

    flush(pieces);
    const Node formatted = tree_.make(Kind::Formatted, {open, at_}, {read_field_(field), spec});
    pieces.nodes.push_back(TreeWriter::with_op(formatted, conversion));
  }

  // Stops at the first `}`, `!`, `:` or `=` that is outside brackets and strings and is no part of an operator.
  void skip_expression() {
    for (int brackets = 0; !at_end();) {
      const char c = text_[at_];
      if (take("!=") || take("==") || take("<=") || take(">=")) continue;
      if (brackets == 0 && is_one_of(c, "}!:=")) return;
      if (c == '#') fail_here("f-string expression part cannot include '#'");
      if (is_one_of(c, "'\"")) {
        skip_string(c);
        continue;
      }
      if (is_one_of(c, "([{")) ++brackets;
      if (is_one_of(c, ")]}") && brackets-- == 0) fail_here(fmt::format("f-string: unmatched '{}'", c));
      ++at_;
    }
  }

  void skip_string(char quote) {
    const std::string quotes(rest().starts_with(std::string(3, quote)) ? 3 : 1, quote);
    const std::size_t closing = rest().find(quotes, quotes.size());
    if (closing == kNowhere) fail_here("f-string: unterminated string");
    at_ += closing + quotes.size();
  }

  TreeWriter& tree_;
  std::string_view text_;
  Span whole_;
  FunctionRef<Node(Span)> read_field_;
  Literal literal_{};
  std::uint32_t at_ = 0;
  std::optional<Span> named_escape_;
};

}  // namespace

Node read_number(TreeWriter& tree, Span token) {
  std::string text;
  for (const char c : tree.text(token))
    if (c != '_') text += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;

  if (text.starts_with("0b") && text.find_first_not_of("01", 2) != kNowhere)
    tree.fail(token, "invalid digit in binary literal");
  if (text.starts_with("0o") && text.find_first_not_of("01234567", 2) != kNowhere)
    tree.fail(token, "invalid digit in octal literal");
  if (text.size() > 1 && is_one_of(text[1], "xob")) return tree.leaf(Kind::Integer, token, text);
  if (text.ends_with('j')) return tree.leaf(Kind::Imaginary, token, text.substr(0, text.size() - 1));
  if (text.find_first_of(".e") != kNowhere) return tree.leaf(Kind::Float, token, text);
  if (text[0] == '0' && text.find_first_not_of('0') != kNowhere)
    tree.fail(token, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal");
  return tree.leaf(Kind::Integer, token, text);
}

Node read_strings(TreeWriter& tree, std::span<const Span> tokens, FunctionRef<Node(Span)> read_field) {
  return StringReader(tree, {tokens.front().begin, tokens.back().end}, read_field).read(tokens);
}

}  // namespace msc::syntax
