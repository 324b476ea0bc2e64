// Text to bytes and back. Every encoding but UTF-8 goes through iconv.
#include <iconv.h>

#include <array>
#include <cerrno>

#include "frontend/builtins/strings.h"
#include "frontend/text/quote.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

constexpr std::string_view kSignature = "\xEF\xBB\xBF";

std::string name_of(const Value& encoding) { return is_given(encoding) ? text_of(encoding) : "utf-8"; }
std::string policy_of(const Value& errors) { return is_given(errors) ? text_of(errors) : "strict"; }

// The name in lowercase, with `separator` for its punctuation.
std::string spelling(const Value& encoding, std::string_view separator) {
  std::string name;
  for (const unsigned char c : name_of(encoding)) {
    name += std::isalnum(c) ? std::string(1, static_cast<char>(std::tolower(c))) : std::string(separator);
  }
  return name;
}

class Converter {
 public:
  Converter(const Value& encoding, bool encodes) {
    // iconv knows "latin1" and "shift-jis", but neither "latin-1" nor "shiftjis".
    for (const std::string& name : {spelling(encoding, ""), spelling(encoding, "-")}) {
      if (name.empty()) break;
      state_ = encodes ? iconv_open(name.c_str(), "UTF-8") : iconv_open("UTF-8", name.c_str());
      if (reinterpret_cast<std::intptr_t>(state_) != -1) return;
    }
    raise("LookupError", "unknown encoding: {}", name_of(encoding));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(state_); }

  // Stops at the first character that it cannot convert, and gives the count of bytes before it.
  std::size_t append(std::string_view input, std::string& output) {
    char* from = const_cast<char*>(input.data());
    std::size_t left = input.size();
    for (bool is_full = true; is_full;) {
      std::array<char, 4096> block{};
      char* to = block.data();
      std::size_t room = block.size();
      is_full = iconv(state_, &from, &left, &to, &room) == kMany && errno == E2BIG;
      output.append(block.data(), to);
    }
    return input.size() - left;
  }

 private:
  iconv_t state_{};
};

std::string stand_in_for_character(std::string_view before, char32_t character, const Value& encoding,
                                   const Value& errors) {
  const std::string policy = policy_of(errors);
  const std::string escaped = text::escape_non_ascii(text_of(make_character(character)));
  if (policy == "ignore") return "";
  if (policy == "replace") return "?";
  if (policy == "backslashreplace") return escaped;
  raise("UnicodeEncodeError", "'{}' codec can't encode character '{}' in position {}", name_of(encoding), escaped,
        text::count_code_points(before));
}

std::string stand_in_for_byte(std::string_view bytes, std::size_t position, const Value& encoding,
                              const Value& errors) {
  const std::string policy = policy_of(errors);
  const auto byte = static_cast<unsigned char>(bytes[position]);
  if (policy == "ignore") return "";
  if (policy == "replace") return "\uFFFD";
  if (policy == "backslashreplace") return fmt::format("\\x{:02x}", byte);
  raise("UnicodeDecodeError", "'{}' codec can't decode byte {:#04x} in position {}", name_of(encoding), byte, position);
}

// The bytes of a UTF-8 sequence that began well and was cut short. One character replaces them all.
std::size_t cut_short_length(std::string_view bytes) {
  for (std::size_t length = std::min<std::size_t>(bytes.size(), 3); length > 1; --length) {
    for (const char* rest : {"\x80", "\x80\x80"}) {
      const std::string whole = std::string(bytes.substr(0, length)) + rest;
      if (!text::find_invalid_utf8(whole)) return length;
    }
  }
  return 1;
}

// `convert` appends as much as it can of its input. The rest starts with a bad unit of `width` bytes.
std::string decode_with(FunctionRef<std::size_t(std::string_view, std::string&)> convert, std::string_view bytes,
                        std::size_t width, const Value& encoding, const Value& errors) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    at += convert(bytes.substr(at), text);
    if (at == bytes.size()) break;
    text += stand_in_for_byte(bytes, at, encoding, errors);
    if (policy_of(errors) == "replace" && spelling(encoding, "").starts_with("utf8"))
      at += cut_short_length(bytes.substr(at)) - 1;
  }
  return text;
}

std::size_t append_valid_utf8(std::string_view input, std::string& output) {
  const std::size_t count = text::find_invalid_utf8(input).value_or(input.size());
  output += input.substr(0, count);
  return count;
}

}  // namespace

std::string encode(const std::string& text, const Value& encoding, const Value& errors) {
  const std::string name = spelling(encoding, "");
  if (name == "utf8") return text;
  if (name == "utf8sig") return std::string(kSignature) + text;
  // iconv would leave out the byte order mark of an empty text.
  if (name == "utf16" || name == "utf32") return encode("\uFEFF" + text, make_str(name + "le"), errors);
  Converter converter(encoding, true);
  const std::string_view source = text;
  std::string bytes;
  for (std::size_t at = 0; (at += converter.append(source.substr(at), bytes)) < source.size();) {
    const std::string_view before = source.substr(0, at);
    converter.append(stand_in_for_character(before, text::next_code_point(source, at), encoding, errors), bytes);
  }
  return bytes;
}

std::string decode(std::string_view bytes, const Value& encoding, const Value& errors) {
  const std::string name = spelling(encoding, "");
  if (name == "utf8sig" && bytes.starts_with(kSignature)) bytes.remove_prefix(kSignature.size());
  if (name == "utf8" || name == "utf8sig") return decode_with(&append_valid_utf8, bytes, 1, encoding, errors);
  Converter converter(encoding, false);
  const std::size_t width = name.starts_with("utf16") ? 2 : name.starts_with("utf32") ? 4 : 1;
  return decode_with([&](std::string_view input, std::string& output) { return converter.append(input, output); },
                     bytes, width, encoding, errors);
}

Value make_system_text(std::string_view bytes) { return make_str(decode(bytes, {}, "replace"_name)); }

}  // namespace msc::builtins
