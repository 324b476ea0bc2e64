// `_regex`: PCRE2, under the library's `re`. Positions are in characters for a str, and in bytes otherwise.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <memory>

#include "frontend/builtins/strings.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

Class* program_class;

std::string error_text(int code) {
  PCRE2_UCHAR message[256];
  const int size = pcre2_get_error_message(code, message, sizeof message);
  return {message, message + std::max(size, 0)};
}

PCRE2_SPTR units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

class Program : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Other; }
  Program(pcre2_code* code, bool for_text)
      : Object(Kind::Other, program_class),
        code(code, pcre2_code_free),
        captures(pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free),
        for_text(for_text) {}
  bool is_mutable() const override { return false; }

  template <class T>
  T info(std::uint32_t what) const {
    T value{};
    pcre2_pattern_info(code.get(), what, &value);
    return value;
  }

  const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code;
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> captures;
  const bool for_text;
};

std::uint32_t options_of(const Value& letters, std::initializer_list<std::pair<char, std::uint32_t>> meanings) {
  std::uint32_t options = 0;
  for (const auto& [letter, option] : meanings)
    options |= text_of(letters).find(letter) != std::string::npos ? option : 0;
  return options;
}

Value compile(const Args& args) {
  const bool for_text = is_str(args[0]);
  const std::string& pattern = for_text ? text_of(args[0]) : data_of(args[0]);
  const std::uint32_t options = options_of(
      args[1],
      {{'i', PCRE2_CASELESS}, {'m', PCRE2_MULTILINE}, {'s', PCRE2_DOTALL}, {'x', PCRE2_EXTENDED}, {'u', PCRE2_UCP}});
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code = pcre2_compile(
      units(pattern), pattern.size(),
      options | PCRE2_ALT_BSUX | PCRE2_ALT_CIRCUMFLEX | PCRE2_NEVER_BACKSLASH_C | (for_text ? PCRE2_UTF : 0), &error,
      &offset, nullptr);
  if (!code) raise("ValueError", "{} at position {}", error_text(error), offset);
  return make<Program>(code, for_text);
}

Value group_names(Program& self, const Args& /*args*/) {
  const auto names = make<Dict>();
  const auto* entry = self.info<PCRE2_SPTR>(PCRE2_INFO_NAMETABLE);
  for (auto count = self.info<std::uint32_t>(PCRE2_INFO_NAMECOUNT); count > 0; --count) {
    names->set(make_str(reinterpret_cast<const char*>(entry + 2)), Value::integer(entry[0] << 8 | entry[1]));
    entry += self.info<std::uint32_t>(PCRE2_INFO_NAMEENTRYSIZE);
  }
  return names;
}

// search(subject, start, stop, letters) gives the start and the end of each group, or None.
Value search(Program& self, const Args& args) {
  if (self.for_text && !is_str(args[0])) raise("TypeError", "expected string, got '{}'", type_name(args[0]));
  std::string_view subject = self.for_text ? text_of(args[0]) : data_of(args[0]);
  const bool wide = self.for_text && !args[0].as<Str>()->is_ascii();
  const auto offset_of = [&](const Value& position) {
    const auto index = static_cast<std::size_t>(std::max<std::int64_t>(to_int(position), 0));
    return wide ? text::byte_offset(subject, index) : std::min(index, subject.size());
  };
  const std::size_t start = offset_of(args[1]);
  subject = subject.substr(0, offset_of(args[2]));
  if (start > subject.size()) return Value::none();
  const std::uint32_t options =
      options_of(args[3], {{'^', PCRE2_ANCHORED}, {'$', PCRE2_ENDANCHORED}, {'+', PCRE2_NOTEMPTY_ATSTART}});
  const int found = pcre2_match(self.code.get(), units(subject), subject.size(), start, options | PCRE2_NO_UTF_CHECK,
                                self.captures.get(), nullptr);
  if (found == PCRE2_ERROR_NOMATCH) return Value::none();
  if (found < 0) raise("RuntimeError", "regular expression: {}", error_text(found));
  std::vector<Value> edges;
  for (PCRE2_SIZE edge :
       std::span(pcre2_get_ovector_pointer(self.captures.get()), 2 * pcre2_get_ovector_count(self.captures.get()))) {
    edges.push_back(edge == PCRE2_UNSET ? Value::integer(-1)
                                        : count_value(wide ? text::count_code_points(subject.substr(0, edge)) : edge));
  }
  return make_tuple(std::move(edges));
}

}  // namespace

void fill_regex(Module& module) {
  program_class = Class::create("Program"_name);
  const Methods<Program> methods(program_class);
  methods.add("search", 4, 4, search);
  methods.add("group_names", 0, 0, group_names);
  methods.add("group_count", 0, 0, [](Program& self, const Args&) {
    return count_value(self.info<std::uint32_t>(PCRE2_INFO_CAPTURECOUNT));
  });
  define(module, "compile", 2, 2, compile);
}

}  // namespace msc::builtins
