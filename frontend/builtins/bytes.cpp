// bytes. The methods that it shares with str are str's own, run on a text that stands for the bytes.
#include "frontend/builtins/buffer.h"
#include "frontend/builtins/numbers.h"
#include "frontend/builtins/slices.h"
#include "frontend/text/quote.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

// Bytes that bytes methods must not take for letters, spaces or line breaks become private-use characters.
constexpr char32_t kStandIns = 0xF700;

Value as_text(const Value& value, bool for_lines) {
  const auto* bytes = value.as<Bytes>();
  if (value.is(Kind::Str)) raise("TypeError", "a bytes-like object is required, not 'str'");
  if (const auto* tuple = value.as<Tuple>()) {
    std::vector<Value> items;
    for (const Value& item : tuple->items()) items.push_back(as_text(item, for_lines));
    return make_tuple(std::move(items));
  }
  if (!bytes) return value.is(Kind::Instance) ? as_text(call(types.bytes, {value}), for_lines) : value;
  std::string text;
  for (unsigned char byte : bytes->data()) {
    const bool special =
        byte >= 0x80 || (byte >= 0x1C && byte <= 0x1F) || (for_lines && (byte == '\v' || byte == '\f'));
    text::append_code_point(text, special ? kStandIns + byte : byte);
  }
  return make_str(std::move(text));
}

Value as_bytes(const Value& value) {
  if (value.is(Kind::List) || value.is(Kind::Tuple)) {
    std::vector<Value> items = collect(value);
    for (Value& item : items) item = as_bytes(item);
    return value.is(Kind::List) ? make_list(std::move(items)) : make_tuple(std::move(items));
  }
  if (!value.is(Kind::Str)) return value;
  std::string bytes;
  for (const char32_t character : characters_of(text_of(value))) bytes += static_cast<char>(character);
  return make_bytes(std::move(bytes));
}

void borrow_from_str(std::string_view name) {
  types.bytes->method(name, [=](const Args& args) {
    if (args.size() == 0 || !args[0].is(Kind::Bytes)) reject_self(types.bytes, name, args);
    std::vector<Value> values(args.begin(), args.end() + args.keywords.size());
    for (Value& value : values) value = as_text(value, name == "splitlines");
    return as_bytes(call(types.str->lookup(intern(name)), Args{values.data(), args.size(), args.keywords}));
  });
}

char byte_of(const Value& number) {
  const std::int64_t byte = to_int(number);
  if (byte < 0 || byte > UINT8_MAX) raise("ValueError", "bytes must be in range(0, 256)");
  return static_cast<char>(byte);
}

// Of bytes, or of an object that has __bytes__.
Value bytes_like(const Value& value) {
  if (value.is(Kind::Bytes)) return value;
  Value result = call_special(value, "__bytes__"_name);
  data_of(result.is_bound() ? result : value);
  return result;
}

std::string convert(const Value& source, const Value& encoding, const Value& errors) {
  if (!source.is_bound()) return {};
  if (is_str(source)) {
    if (!encoding.is_bound()) raise("TypeError", "string argument without an encoding");
    return encode(text_of(source), encoding, errors);
  }
  if (class_of(source)->lookup_cell("__bytes__"_name)) return data_of(bytes_like(source));
  if (is_integer(source)) {
    if (to_int(source) < 0) raise("ValueError", "negative count");
    return repeated({'\0'}, to_int(source));
  }
  if (source.is(Kind::Array)) return data_of(call_method(source, "tobytes"_name));
  std::string bytes;
  for (const Value& item : collect(source)) bytes += byte_of(item);
  return bytes;
}

Value item(Bytes& self, const Args& args) {
  const std::string& data = self.data();
  const auto* slice = args[0].as<Slice>();
  if (!slice)
    return Value::integer(
        static_cast<unsigned char>(data[position_of(sequence_index(args[0], "byte"), data.size(), "index")]));
  const Stride stride = resolve(*slice, data.size());
  if (stride.step == 1) return make_bytes(data.substr(stride.at(0), stride.count));
  std::string result;
  for (std::size_t i = 0; i < stride.count; ++i) result += data[stride.at(i)];
  return make_bytes(std::move(result));
}

std::string needle_of(const Value& wanted) {
  return is_integer(wanted) ? std::string{byte_of(wanted)} : data_of(bytes_like(wanted));
}

template <bool kFromRight, bool kRequired>
Value find(Bytes& self, const Args& args) {
  const std::string_view data = self.data();
  const std::size_t start = clamp_bound(args.size() > 1 ? args[1] : Value(), data.size(), 0);
  const std::size_t stop = clamp_bound(args.size() > 2 ? args[2] : Value(), data.size(), data.size());
  const std::string needle = needle_of(args[0]);
  const std::string_view window = data.substr(start, std::max(start, stop) - start);
  const std::size_t at = kFromRight ? window.rfind(needle) : window.find(needle);
  if (at != std::string_view::npos && start <= stop) return count_value(start + at);
  if (kRequired) raise("ValueError", "subsection not found");
  return Value::integer(-1);
}

Value join(Bytes& self, const Args& args) {
  std::string result;
  bool first = true;
  for (const Value& part : collect(args[0])) {
    if (!std::exchange(first, false)) result += self.data();
    result += data_of(bytes_like(part));
  }
  return make_bytes(std::move(result));
}

Value multiply(Bytes& self, const Args& args) {
  const auto count = repeat_count(args[0]);
  return count ? make_bytes(repeated(self.data(), *count)) : not_implemented();
}

Value to_hex(Bytes& self, const Args& args) {
  std::string text;
  for (unsigned char byte : self.data())
    text += fmt::format("{}{:02x}", text.empty() || args.size() == 0 ? "" : text_of(args[0]), byte);
  return make_str(std::move(text));
}

Value from_hex(const Args& args) {
  args.rest().expect("fromhex", 1, 1);
  const std::string& text = text_of(args[1]);
  std::string bytes;
  for (std::size_t i = 0; (i = text.find_first_not_of(" \t\r\n", i)) != std::string::npos; i += 2) {
    if (text.substr(i, 2).find_first_not_of("0123456789abcdefABCDEF") != std::string::npos || i + 1 == text.size()) {
      raise("ValueError", "non-hexadecimal number found in fromhex() arg at position {}", i);
    }
    bytes += static_cast<char>(std::stoi(text.substr(i, 2), nullptr, 16));
  }
  return make_bytes(std::move(bytes));
}

}  // namespace

const std::string& data_of(const Value& bytes) {
  if (!bytes.is(Kind::Bytes)) raise("TypeError", "a bytes-like object is required, not '{}'", type_name(known(bytes)));
  return bytes.as<Bytes>()->data();
}

Ref<Buffer> buffer_of(const Value& value) {
  const Value offered = call_special(value, "__buffer__"_name, {Value::integer(0)});
  if (auto* buffer = offered.is_object() ? dynamic_cast<Buffer*>(offered.object()) : nullptr) return buffer;
  const Value bytes = bytes_like(value);
  return make<Buffer>(data_of(bytes), bytes);
}

std::vector<Ref<Buffer>> buffers_of(const Value& iterable) {
  std::vector<Ref<Buffer>> buffers;
  for (const Value& item : collect(iterable)) buffers.push_back(buffer_of(item));
  return buffers;
}

void install_bytes() {
  Class* cls = types.bytes;
  cls->static_method("__new__", [](const Args& args) -> Value {
    Class* requested = requested_class(types.bytes, args);
    const auto given = args.rest().bind("bytes", {"source", "encoding", "errors"}, 0);
    if (requested == types.bytes && class_of(given[0]) == requested) return given[0];
    return make_as<Bytes>(requested, convert(given[0], given[1], given[2]));
  });
  cls->class_method("fromhex", from_hex);
  define_comparisons(cls, [](CompareOp op, const Value& left, const Value& right) {
    return right.is(Kind::Bytes) ? Value::boolean(holds(op, data_of(left).compare(data_of(right)), 0))
                                 : not_implemented();
  });

  const Methods<Bytes> methods(cls);
  methods.add("__bytes__", 0, 0, [](Bytes& self, const Args&) { return Value(&self); });
  methods.add("__hash__", 0, 0,
              [](Bytes& self, const Args&) { return hash_value(std::hash<std::string>()(self.data())); });
  methods.add("__len__", 0, 0, [](Bytes& self, const Args&) { return count_value(self.data().size()); });
  methods.add("__repr__", 0, 0, [](Bytes& self, const Args&) { return make_str(text::quote_bytes(self.data())); });
  methods.add("__iter__", 0, 0, [](Bytes& self, const Args&) -> Value {
    return iterate_by_index(&self, Value::integer(0), Value::integer(1), count_value(self.data().size()));
  });
  methods.add("__getitem__", 1, 1, item);
  methods.add("__add__", 1, 1,
              [](Bytes& self, const Args& args) { return make_bytes(self.data() + data_of(bytes_like(args[0]))); });
  methods.add("__mul__", 1, 1, multiply);
  methods.add("__rmul__", 1, 1, multiply);
  methods.add("__contains__", 1, 1, [](Bytes& self, const Args& args) {
    return Value::boolean(self.data().find(needle_of(args[0])) != std::string::npos);
  });
  methods.add("decode", [](Bytes& self, const Args& args) {
    const auto given = args.bind("decode", {"encoding", "errors"}, 0);
    return make_str(decode(self.data(), given[0], given[1]));
  });
  methods.add("find", 1, 3, find<false, false>);
  methods.add("rfind", 1, 3, find<true, false>);
  methods.add("index", 1, 3, find<false, true>);
  methods.add("rindex", 1, 3, find<true, true>);
  methods.add("join", 1, 1, join);
  methods.add("hex", 0, 1, to_hex);
  for (const char* name :
       {"strip",      "lstrip",  "rstrip",       "split",        "rsplit",  "splitlines", "partition",
        "rpartition", "count",   "startswith",   "endswith",     "replace", "ljust",      "rjust",
        "center",     "zfill",   "removeprefix", "removesuffix", "lower",   "upper",      "isdigit",
        "isalpha",    "isalnum", "isspace",      "isascii"}) {
    borrow_from_str(name);
  }
}

}  // namespace msc::builtins
