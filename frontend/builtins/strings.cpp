// str: its constructor, operators and iteration.
#include "frontend/builtins/strings.h"

#include <array>

#include "frontend/builtins/slices.h"
#include "frontend/text/quote.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

class StrIterator : public WithFields<StrIterator, Iterator, 2> {
 public:
  explicit StrIterator(Str* text = nullptr) {
    fields_[kText] = text;
    fields_[kOffset] = Value::integer(0);
  }

  Value next() override {
    const std::string& text = text_of(field(kText));
    auto offset = static_cast<std::size_t>(to_int(field(kOffset)));
    if (offset >= text.size()) return {};
    const char32_t code_point = text::next_code_point(text, offset);
    set_field(kOffset, count_value(offset));
    return make_character(code_point);
  }

 private:
  enum Field : std::uint8_t { kText, kOffset };
};

Value construct(const Args& args) {
  Class* cls = requested_class(types.str, args);
  if (args.size() == 2 && args.keywords.empty()) {
    if (cls == types.str && class_of(args[1]) == cls) return args[1];
    return make_as<Str>(cls, str(args[1]));
  }
  const auto given = args.rest().bind("str", {"object", "encoding", "errors"}, 0);
  if (!given[0].is_bound()) return make_as<Str>(cls, "");
  const bool decodes = given[1].is_bound() || given[2].is_bound();
  return make_as<Str>(cls, decodes ? decode(data_of(given[0]), given[1], given[2]) : str(given[0]));
}

// Walks from the last look-up, so that going through a long text by index takes linear time.
std::size_t offset_of(Str& self, std::size_t index) {
  struct Position {
    Ref<Str> text;
    std::size_t index;
    std::size_t offset;
  };
  static Position& last = *new Position{};
  if (self.is_ascii()) return index;
  if (last.text.get() != &self || index < last.index / 2) last = {&self, 0, 0};
  const std::string_view text = self.text();
  while (last.index > index) last.index -= text::count_code_points(text.substr(--last.offset, 1));
  last.offset += text::byte_offset(text.substr(last.offset), index - last.index);
  last.index = index;
  return last.offset;
}

Value slice_of(Str& self, const Stride& stride) {
  const std::string_view text = self.text();
  if (stride.step == 1) {
    if (self.is_ascii()) return make_text(text.substr(stride.at(0), stride.count));
    const std::string_view rest = text.substr(offset_of(self, stride.at(0)));
    return make_text(rest.substr(0, text::byte_offset(rest, stride.count)));
  }
  const std::u32string characters = characters_of(text);
  std::string result;
  for (std::size_t i = 0; i < stride.count; ++i) text::append_code_point(result, characters[stride.at(i)]);
  return make_text(result);
}

Value item(Str& self, const Args& args) {
  if (const auto* slice = args[0].as<Slice>()) return slice_of(self, resolve(*slice, self.length()));
  const Value index = sequence_index(args[0], "string");
  if (index.is_symbolic()) return pick(index, collect(&self), "string index");
  std::size_t offset = offset_of(self, position_of(index, self.length(), "string index"));
  return make_character(text::next_code_point(self.text(), offset));
}

// Only a loop that goes by index can stay a loop in compiled code. That takes constant time only in ASCII.
Value characters(Str& self, const Args& /*args*/) {
  constexpr std::size_t kLongestUnrolled = 64;
  if (!staging || self.cls() != types.str || !self.is_ascii() || self.text().size() <= kLongestUnrolled)
    return make<StrIterator>(&self);
  return iterate_by_index(&self, Value::integer(0), Value::integer(1), count_value(self.text().size()));
}

Value multiply(Str& self, const Args& args) {
  const auto count = repeat_count(args[0]);
  return count ? make_str(repeated(self.text(), *count)) : not_implemented();
}

void define_concatenation(Class* cls) {
  cls->method("__add__", [concatenate = deferrable("__add__", [](const Args& args) {
                            return make_str(text_of(args[0]) + text_of(args[1]));
                          })](const Args& args) {
    args.expect("__add__", 2, 2);
    if (is_str(args[1])) return concatenate(args);
    if (args[1].is(Kind::Instance) && class_of(args[1])->lookup_cell("__radd__"_name)) return not_implemented();
    raise("TypeError", "can only concatenate str (not \"{}\") to str", type_name(args[1]));
  });
}

}  // namespace

Value make_character(char32_t code_point) {
  static std::array<Name, 128> ascii{};
  if (code_point < ascii.size() && ascii[code_point]) return ascii[code_point];
  std::string text;
  text::append_code_point(text, code_point);
  return code_point < ascii.size() ? Value(ascii[code_point] = intern(text)) : make_str(std::move(text));
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  for (std::size_t offset = 0; offset < text.size();) characters += text::next_code_point(text, offset);
  return characters;
}

Value make_text(std::string_view text) {
  return text.size() == 1 ? make_character(static_cast<char32_t>(text[0])) : make_str(std::string(text));
}

std::string repeated(const std::string& text, std::int64_t count) {
  std::string result;
  if (text.empty() || count <= 0) return result;
  if (static_cast<std::size_t>(count) > result.max_size() / text.size()) throw std::bad_alloc();
  result.reserve(text.size() * static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i) result += text;
  return result;
}

void install_strings() {
  Class* cls = types.str;
  cls->static_method("__new__", [deferred = deferrable("str", construct)](const Args& args) {
    return requested_class(types.str, args) == types.str ? deferred(args) : construct(args);
  });
  define_concatenation(cls);
  define_comparisons(cls, [](CompareOp op, const Value& left, const Value& right) {
    return is_str(right) ? Value::boolean(holds(op, text_of(left).compare(text_of(right)), 0)) : not_implemented();
  });

  const Methods<Str> methods(cls);
  methods.add("__hash__", 0, 0, [](Str& self, const Args&) { return hash_value(self.hash()); });
  methods.add("__len__", 0, 0, [](Str& self, const Args&) { return count_value(self.length()); });
  methods.add("__repr__", 0, 0, [](Str& self, const Args&) { return make_str(text::quote(self.text())); });
  methods.add("__str__", 0, 0,
              [](Str& self, const Args&) { return self.cls() == types.str ? Value(&self) : make_str(self.text()); });
  methods.add("__iter__", 0, 0, characters);
  methods.add("__getitem__", 1, 1, item);
  for (const Name name : {"__mul__"_name, "__rmul__"_name}) {
    methods.add(name->text(), 1, 1, multiply);
    const NativeFunction direct = cls->lookup(name).as<Native>()->function;
    cls->method(name->text(), [direct, deferred = deferrable(name->text(), direct)](const Args& args) {
      const bool is_late =
          args.size() == 2 && (repeats_at_run_time(args[1]) || (args[0].is_symbolic() && args[1].is_int()));
      return is_late ? deferred(args) : direct(args);
    });
  }
  methods.add("__contains__", 1, 1, [](Str& self, const Args& args) {
    if (!is_str(args[0]))
      raise("TypeError", "'in <string>' requires string as left operand, not {}", type_name(args[0]));
    return Value::boolean(self.text().find(text_of(args[0])) != std::string::npos);
  });
  methods.add("encode", [](Str& self, const Args& args) {
    const auto given = args.bind("encode", {"encoding", "errors"}, 0);
    return make_bytes(encode(self.text(), given[0], given[1]));
  });
}

}  // namespace msc::builtins
