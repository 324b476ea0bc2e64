// The named methods of str. They work on UTF-8 bytes, and convert only the positions that a program sees.
#include "frontend/builtins/slices.h"
#include "frontend/builtins/strings.h"
#include "frontend/text/unicode.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

using std::string_view;
constexpr std::size_t kNowhere = string_view::npos;

enum class From : std::uint8_t { Left, Right, Both };
using Test = FunctionRef<bool(char32_t)>;

// Takes characters off one end while they pass the test, and returns them.
string_view take_while(string_view& text, From side, Test test) {
  const string_view whole = text;
  while (!text.empty()) {
    std::size_t edge = side == From::Left ? 0 : text.size();
    if (!test(side == From::Left ? text::next_code_point(text, edge) : text::previous_code_point(text, edge))) break;
    text = side == From::Left ? text.substr(edge) : text.substr(0, edge);
  }
  return side == From::Left ? whole.substr(0, whole.size() - text.size()) : whole.substr(text.size());
}

template <From kSide>
Value strip(Str& self, const Args& args) {
  const bool spaces = args.size() == 0 || args[0].is_none();
  const std::u32string set = spaces ? U"" : characters_of(text_of(args[0]));
  const auto strips = [&](char32_t c) { return spaces ? text::is_space(c) : set.find(c) != kNowhere; };
  string_view text = self.text();
  if (kSide != From::Right) take_while(text, From::Left, strips);
  if (kSide != From::Left) take_while(text, From::Right, strips);
  return make_text(text);
}

const std::string& separator_of(const Value& separator) {
  if (text_of(separator).empty()) raise("ValueError", "empty separator");
  return text_of(separator);
}

std::size_t search(string_view text, string_view wanted, From side) {
  return side == From::Left ? text.find(wanted) : text.rfind(wanted);
}

template <From kSide>
Value split(Str& self, const Args& args) {
  const auto given = args.bind("split", {"sep", "maxsplit"}, 0);
  const auto most = static_cast<std::size_t>(given[1].is_bound() ? to_int(given[1]) : -1);
  std::vector<Value> parts;
  string_view rest = self.text();
  if (is_given(given[0])) {
    const string_view separator = separator_of(given[0]);
    for (std::size_t at = 0; parts.size() < most && (at = search(rest, separator, kSide)) != kNowhere;) {
      const string_view before = rest.substr(0, at);
      const string_view after = rest.substr(at + separator.size());
      parts.push_back(make_text(kSide == From::Left ? before : after));
      rest = kSide == From::Left ? after : before;
    }
    parts.push_back(make_text(rest));
  } else {
    const auto is_space = [](char32_t c) { return text::is_space(c); };
    for (take_while(rest, kSide, is_space); !rest.empty(); take_while(rest, kSide, is_space)) {
      const bool last = parts.size() == most;
      parts.push_back(make_text(take_while(rest, kSide, [&](char32_t c) { return last || !text::is_space(c); })));
    }
  }
  if (kSide == From::Right) std::ranges::reverse(parts);
  return make_list(std::move(parts));
}

Value split_lines(Str& self, const Args& args) {
  const bool keep_ends = flag(args.bind("splitlines", {"keepends"}, 0)[0]);
  std::vector<Value> lines;
  for (string_view rest = self.text(); !rest.empty();) {
    const string_view line = take_while(rest, From::Left, [](char32_t c) { return !text::is_line_break(c); });
    const std::size_t ending = rest.starts_with("\r\n") ? 2 : text::byte_offset(rest, 1);
    lines.push_back(make_text({line.data(), line.size() + (keep_ends ? ending : 0)}));
    rest.remove_prefix(ending);
  }
  return make_list(std::move(lines));
}

template <From kSide>
Value partition(Str& self, const Args& args) {
  const string_view text = self.text();
  const string_view separator = separator_of(args[0]);
  std::size_t at = search(text, separator, kSide);
  const std::size_t size = at == kNowhere ? 0 : separator.size();
  if (at == kNowhere) at = kSide == From::Left ? text.size() : 0;
  return make_tuple(
      {make_text(text.substr(0, at)), make_text(text.substr(at, size)), make_text(text.substr(at + size))});
}

Value join(const Args& args) {
  const std::string& separator = text_of(args[0]);
  std::string result;
  std::size_t index = 0;
  for (const Value& part : collect(args[1])) {
    if (!is_str(part) && !part.is(Kind::Choice)) {
      raise("TypeError", "sequence item {}: expected str instance, {} found", index, type_name(part));
    }
    if (index++ > 0) result += separator;
    result += text_of(part);
  }
  return make_str(std::move(result));
}

// The part of the text between the optional arguments `start` and `end`, which follow the first.
std::optional<string_view> window(const Str& self, const Args& args) {
  const string_view text = self.text();
  if (args.size() == 1) return text;
  const std::size_t start = clamp_bound(args[1], self.length(), 0);
  const std::size_t end = clamp_bound(args.size() > 2 ? args[2] : Value(), self.length(), self.length());
  if (start > end || (args[1].is_int() && args[1].as_int() > static_cast<std::int64_t>(self.length())))
    return std::nullopt;
  if (self.is_ascii()) return text.substr(start, end - start);
  return text.substr(0, text::byte_offset(text, end)).substr(text::byte_offset(text, start));
}

template <From kSide, bool kRaises>
Value find(Str& self, const Args& args) {
  const auto part = window(self, args);
  const std::size_t at = part ? search(*part, text_of(args[0]), kSide) : kNowhere;
  if (!part || at == kNowhere) {
    if (kRaises) raise("ValueError", "substring not found");
    return Value::integer(-1);
  }
  const string_view before(self.text().data(), part->data() + at);
  return count_value(self.is_ascii() ? before.size() : text::count_code_points(before));
}

Value count(Str& self, const Args& args) {
  const string_view wanted = text_of(args[0]);
  const auto part = window(self, args);
  if (!part) return Value::integer(0);
  if (wanted.empty()) return count_value(text::count_code_points(*part) + 1);
  std::size_t count = 0;
  for (std::size_t at = 0; (at = part->find(wanted, at)) != kNowhere; at += wanted.size()) ++count;
  return count_value(count);
}

template <From kSide>
Value has_affix(Str& self, const Args& args) {
  if (!is_str(args[0]) && !args[0].is(Kind::Tuple)) {
    raise("TypeError", "{} first arg must be str or a tuple of str, not {}",
          kSide == From::Left ? "startswith" : "endswith", type_name(args[0]));
  }
  const auto part = window(self, args);
  const auto matches = [&](const Value& affix) {
    return part && (kSide == From::Left ? part->starts_with(text_of(affix)) : part->ends_with(text_of(affix)));
  };
  const auto* choices = args[0].as<Tuple>();
  return Value::boolean(choices ? std::ranges::any_of(choices->items(), matches) : matches(args[0]));
}

Value replace(Str& self, const Args& args) {
  const string_view old = text_of(args[0]);
  const std::string& fresh = text_of(args[1]);
  string_view rest = self.text();
  std::string result;
  for (std::int64_t left = args.size() > 2 ? to_int(args[2]) : -1; left != 0; --left) {
    const std::size_t at = rest.find(old);
    if (at == kNowhere) break;
    result.append(rest.substr(0, at)).append(fresh);
    rest.remove_prefix(at + old.size());
    if (old.empty()) {  // It is found between any two characters.
      if (rest.empty()) break;
      const std::size_t size = text::byte_offset(rest, 1);
      result += rest.substr(0, size);
      rest.remove_prefix(size);
    }
  }
  return make_str(std::move(result.append(rest)));
}

template <From kPadded>
Value justify(Str& self, const Args& args) {
  const std::string fill = args.size() > 1 ? text_of(args[1]) : " ";
  if (text::count_code_points(fill) != 1) raise("TypeError", "The fill character must be exactly one character long");
  const std::int64_t width = std::max<std::int64_t>(to_int(args[0]), 0);
  const std::int64_t padding = std::max<std::int64_t>(width - static_cast<std::int64_t>(self.length()), 0);
  std::int64_t before = kPadded == From::Left ? padding : 0;
  if (kPadded == From::Both) before = padding / 2 + (padding & width & 1);
  return make_str(repeated(fill, before) + self.text() + repeated(fill, padding - before));
}

Value zero_fill(Str& self, const Args& args) {
  std::string text = self.text();
  const std::int64_t padding = std::max<std::int64_t>(to_int(args[0]), 0) - static_cast<std::int64_t>(self.length());
  return make_str(text.insert(text.starts_with('+') || text.starts_with('-') ? 1 : 0, repeated("0", padding)));
}

Value expand_tabs(Str& self, const Args& args) {
  const Value given = args.bind("expandtabs", {"tabsize"}, 0)[0];
  const std::int64_t size = given.is_bound() ? to_int(given) : 8;
  std::string result;
  std::int64_t column = 0;
  for (char byte : self.text()) {
    if (byte == '\t') {
      if (size > 0) result += repeated(" ", size - std::exchange(column, 0) % size);
      continue;
    }
    result += byte;
    column = byte == '\n' || byte == '\r' ? 0 : column + static_cast<int>(!text::is_continuation(byte));
  }
  return make_str(std::move(result));
}

bool is_cased(char32_t c) { return text::is_lower(c) || text::is_upper(c); }

using Recase = void (*)(std::string& result, char32_t c);

// `choose` picks a mapping from the character and the one before it, which is 0 at the start.
std::string recased(const Str& self, Recase (*choose)(char32_t c, char32_t previous)) {
  std::string result;
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < self.text().size();) {
    const char32_t c = text::next_code_point(self.text(), offset);
    const Recase mapping = choose(c, previous);
    std::size_t after = offset;
    const bool is_final_sigma = c == U'Σ' && mapping == text::append_lower && is_cased(previous) &&
                                (after == self.text().size() || !is_cased(text::next_code_point(self.text(), after)));
    mapping(result, is_final_sigma ? U'ς' : c);
    previous = c;
  }
  return result;
}

template <Recase kRecase>
Value recase(Str& self, const Args& /*args*/) {
  return make_str(recased(self, [](char32_t, char32_t) { return kRecase; }));
}

std::string titled(const Str& self) {
  return recased(
      self, [](char32_t, char32_t previous) { return is_cased(previous) ? text::append_lower : text::append_title; });
}

template <bool (*kTest)(char32_t)>
Value consists_of(Str& self, const Args& /*args*/) {
  return Value::boolean(!self.text().empty() && std::ranges::all_of(characters_of(self.text()), kTest));
}

template <bool (*kCase)(char32_t)>
Value has_only_case(Str& self, const Args& /*args*/) {
  std::u32string cased = characters_of(self.text());
  std::erase_if(cased, [](char32_t c) { return !is_cased(c); });
  return Value::boolean(!cased.empty() && std::ranges::all_of(cased, kCase));
}

bool is_alphanumeric(char32_t c) { return text::is_alpha(c) || text::is_numeric(c); }

Value is_identifier(Str& self, const Args& /*args*/) {
  const std::u32string name = characters_of(self.text());
  const auto continues = [](char32_t c) { return c == '_' || text::is_alpha(c) || text::is_decimal(c); };
  return Value::boolean(!name.empty() && !text::is_decimal(name[0]) && std::ranges::all_of(name, continues));
}

Value translate(Str& self, const Args& args) {
  std::string result;
  for (char32_t c : characters_of(self.text())) {
    const Value code = Value::integer(c);
    const bool listed = !args[0].is(Kind::Dict) || is_true(compare(CompareOp::In, code, args[0]));
    const Value replacement = listed ? get_item(args[0], code) : code;
    if (is_str(replacement)) {
      result += text_of(replacement);
    } else if (!replacement.is_none()) {
      text::append_code_point(result, static_cast<char32_t>(to_int(replacement)));
    }
  }
  return make_str(std::move(result));
}

Value make_translation(const Args& args) {
  args.expect("maketrans", 1, 3);
  const auto table = make<Dict>();
  if (args.size() == 1) {
    const Value ordinal = import_from("builtins", "ord");
    for (const Value& key : collect(args[0]))
      table->set(is_str(key) ? call(ordinal, {key}) : key, get_item(args[0], key));
    return table;
  }
  const std::u32string from = characters_of(text_of(args[0]));
  const std::u32string to = characters_of(text_of(args[1]));
  if (from.size() != to.size()) raise("ValueError", "the first two maketrans arguments must have equal length");
  for (std::size_t i = 0; i < from.size(); ++i) table->set(Value::integer(from[i]), Value::integer(to[i]));
  for (char32_t c : characters_of(args.size() > 2 ? text_of(args[2]) : ""))
    table->set(Value::integer(c), Value::none());
  return table;
}

void define_cases(const Methods<Str>& methods) {
  methods.add("lower", 0, 0, recase<text::append_lower>);
  methods.add("upper", 0, 0, recase<text::append_upper>);
  methods.add("casefold", 0, 0, recase<text::append_folded>);
  methods.add("title", 0, 0, [](Str& self, const Args&) { return make_str(titled(self)); });
  methods.add("capitalize", 0, 0, [](Str& self, const Args&) {
    return make_str(
        recased(self, [](char32_t, char32_t previous) { return previous ? text::append_lower : text::append_title; }));
  });
  methods.add("swapcase", 0, 0, [](Str& self, const Args&) {
    return make_str(recased(
        self, [](char32_t c, char32_t) { return text::is_upper(c) ? text::append_lower : text::append_upper; }));
  });
}

void define_predicates(const Methods<Str>& methods) {
  methods.add("isalpha", 0, 0, consists_of<text::is_alpha>);
  methods.add("isalnum", 0, 0, consists_of<is_alphanumeric>);
  methods.add("isdecimal", 0, 0, consists_of<text::is_decimal>);
  methods.add("isdigit", 0, 0, consists_of<text::is_digit>);
  methods.add("isnumeric", 0, 0, consists_of<text::is_numeric>);
  methods.add("isspace", 0, 0, consists_of<text::is_space>);
  methods.add("islower", 0, 0, has_only_case<text::is_lower>);
  methods.add("isupper", 0, 0, has_only_case<text::is_upper>);
  methods.add("isidentifier", 0, 0, is_identifier);
  methods.add("isascii", 0, 0, [](Str& self, const Args&) { return Value::boolean(self.is_ascii()); });
  methods.add("isprintable", 0, 0, [](Str& self, const Args&) {
    return Value::boolean(std::ranges::all_of(characters_of(self.text()), text::is_printable));
  });
  methods.add("istitle", 0, 0, [](Str& self, const Args&) {
    return Value::boolean(std::ranges::any_of(characters_of(self.text()), is_cased) && titled(self) == self.text());
  });
}

}  // namespace

void install_string_methods() {
  using enum From;
  const Methods<Str> methods(types.str);
  methods.add("strip", 0, 1, strip<Both>);
  methods.add("lstrip", 0, 1, strip<Left>);
  methods.add("rstrip", 0, 1, strip<Right>);
  methods.add("split", split<Left>);
  methods.add("rsplit", split<Right>);
  methods.add("splitlines", split_lines);
  methods.add("partition", 1, 1, partition<Left>);
  methods.add("rpartition", 1, 1, partition<Right>);
  methods.add("find", 1, 3, find<Left, false>);
  methods.add("rfind", 1, 3, find<Right, false>);
  methods.add("index", 1, 3, find<Left, true>);
  methods.add("rindex", 1, 3, find<Right, true>);
  methods.add("count", 1, 3, count);
  methods.add("startswith", 1, 3, has_affix<Left>);
  methods.add("endswith", 1, 3, has_affix<Right>);
  methods.add("replace", 2, 3, replace);
  methods.add("ljust", 1, 2, justify<Right>);
  methods.add("rjust", 1, 2, justify<Left>);
  methods.add("center", 1, 2, justify<Both>);
  methods.add("zfill", 1, 1, zero_fill);
  methods.add("expandtabs", expand_tabs);
  methods.add("translate", 1, 1, translate);
  methods.add("removeprefix", 1, 1, [](Str& self, const Args& args) {
    const std::string& prefix = text_of(args[0]);
    return make_str(self.text().substr(self.text().starts_with(prefix) ? prefix.size() : 0));
  });
  methods.add("removesuffix", 1, 1, [](Str& self, const Args& args) {
    const std::string& suffix = text_of(args[0]);
    return make_str(self.text().substr(0, self.text().size() - (self.text().ends_with(suffix) ? suffix.size() : 0)));
  });
  define_cases(methods);
  define_predicates(methods);
  types.str->static_method("maketrans", make_translation);
  for (const char* name : {"capitalize", "center", "expandtabs", "ljust", "lower", "lstrip", "removeprefix",
                           "removesuffix", "replace", "rjust", "rstrip", "strip", "title", "upper", "zfill"}) {
    NativeFunction& function = types.str->lookup(intern(name)).as<Native>()->function;
    function = deferrable(name, std::move(function));
  }

  // The parts are gathered now, since an iterator cannot wait until run time.
  types.str->method("join", [deferred = deferrable("join", join)](const Args& args) {
    args.expect("join", 2, 2);
    if (!staging) return join(args);
    const Value gathered[] = {args[0], list_of(args[1])};
    return deferred(Args{gathered, 2});
  });
}

}  // namespace msc::builtins
