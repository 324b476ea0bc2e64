// Text to bytes and back: UTF-8, ASCII, Latin-1, Windows-1252 and UTF-16.
#include "frontend/builtins/strings.h"
#include "frontend/text/quote.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

enum class Codec : std::uint8_t { Utf8, Utf8Signed, Ascii, Latin1, Windows1252, Utf16, Utf16Little, Utf16Big };

constexpr std::string_view kSignature = "\xEF\xBB\xBF";
constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kPastSurrogates = 0xE000;
constexpr char32_t kAstral = 0x10000;
// Bytes 0x80 to 0x9F. A space stands for one that has no character.
constexpr std::u32string_view kWindowsExtras = U"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

std::string name_of(const Value& encoding) { return is_given(encoding) ? text_of(encoding) : "utf-8"; }

Codec codec_of(const Value& encoding) {
  static constexpr std::pair<std::string_view, Codec> kNames[] = {
      {"utf8", Codec::Utf8},           {"utf8sig", Codec::Utf8Signed},      {"ascii", Codec::Ascii},
      {"usascii", Codec::Ascii},       {"latin1", Codec::Latin1},           {"iso88591", Codec::Latin1},
      {"cp1252", Codec::Windows1252},  {"windows1252", Codec::Windows1252}, {"utf16", Codec::Utf16},
      {"utf16le", Codec::Utf16Little}, {"utf16be", Codec::Utf16Big}};
  std::string key;
  for (unsigned char c : name_of(encoding)) {
    if (std::isalnum(c)) key += static_cast<char>(std::tolower(c));
  }
  for (const auto& [name, codec] : kNames) {
    if (name == key) return codec;
  }
  raise("LookupError", "unknown encoding: {}", name_of(encoding));
}

std::string policy_of(const Value& errors) { return is_given(errors) ? text_of(errors) : "strict"; }

std::optional<char> single_byte(Codec codec, char32_t c) {
  if (codec == Codec::Windows1252 && c >= 0x80) {
    if (const std::size_t at = kWindowsExtras.find(c); at != std::u32string_view::npos)
      return static_cast<char>(0x80 + at);
    if (c < 0xA0) return std::nullopt;
  }
  if (c >= (codec == Codec::Ascii ? 0x80 : 0x100)) return std::nullopt;
  return static_cast<char>(c);
}

void append_unit(std::string& bytes, char32_t unit, bool big) {
  bytes += static_cast<char>(big ? unit >> 8 : unit);
  bytes += static_cast<char>(big ? unit : unit >> 8);
}

// The character at `position`, which moves past it. Nothing, and no move, if the bytes there are not one.
std::optional<char32_t> read_character(Codec codec, std::string_view bytes, std::size_t& position) {
  const auto byte = [&](std::size_t offset) -> char32_t {
    return static_cast<unsigned char>(bytes[position + offset]);
  };
  if (codec >= Codec::Utf16) {
    const auto unit = [&](std::size_t at) {
      return codec == Codec::Utf16Big ? byte(at) << 8 | byte(at + 1) : byte(at + 1) << 8 | byte(at);
    };
    if (position + 2 > bytes.size()) return std::nullopt;
    char32_t c = unit(0);
    if (c >= kHighSurrogates && c < kPastSurrogates) {
      if (c >= kLowSurrogates || position + 4 > bytes.size() || unit(2) < kLowSurrogates || unit(2) >= kPastSurrogates)
        return std::nullopt;
      c = kAstral + ((c - kHighSurrogates) << 10) + (unit(2) - kLowSurrogates);
    }
    position += c >= kAstral ? 4 : 2;
    return c;
  }
  if (codec <= Codec::Utf8Signed) {
    if (text::find_invalid_utf8(bytes.substr(position, 4)) == 0) return std::nullopt;
    return text::next_code_point(bytes, position);
  }
  char32_t c = byte(0);
  if (c >= 0x80 && codec == Codec::Ascii) return std::nullopt;
  if (c >= 0x80 && c < 0xA0 && codec == Codec::Windows1252) {
    c = kWindowsExtras[c - 0x80];
    if (c == ' ') return std::nullopt;
  }
  ++position;
  return c;
}

}  // namespace

std::string encode(const std::string& text, const Value& encoding, const Value& errors) {
  const Codec codec = codec_of(encoding);
  if (codec <= Codec::Utf8Signed) return codec == Codec::Utf8 ? text : std::string(kSignature) + text;
  std::string bytes = codec == Codec::Utf16 ? "\xFF\xFE" : "";
  for (std::size_t offset = 0, index = 0; offset < text.size(); ++index) {
    const char32_t c = text::next_code_point(text, offset);
    if (codec >= Codec::Utf16) {
      if (c >= kAstral) append_unit(bytes, kHighSurrogates + ((c - kAstral) >> 10), codec == Codec::Utf16Big);
      append_unit(bytes, c >= kAstral ? kLowSurrogates + (c & 0x3FF) : c, codec == Codec::Utf16Big);
    } else if (const auto byte = single_byte(codec, c)) {
      bytes += *byte;
    } else if (const std::string policy = policy_of(errors); policy != "ignore") {
      const std::string escaped = text::escape_non_ascii(text_of(make_character(c)));
      if (policy != "replace" && policy != "backslashreplace") {
        raise("UnicodeEncodeError", "'{}' codec can't encode character '{}' in position {}", name_of(encoding), escaped,
              index);
      }
      bytes += policy == "replace" ? "?" : escaped;
    }
  }
  return bytes;
}

std::string decode(std::string_view bytes, const Value& encoding, const Value& errors) {
  Codec codec = codec_of(encoding);
  if (codec == Codec::Utf8Signed && bytes.starts_with(kSignature)) bytes.remove_prefix(kSignature.size());
  if (codec <= Codec::Utf8Signed && !text::find_invalid_utf8(bytes)) return std::string(bytes);
  std::size_t position = 0;
  if (codec == Codec::Utf16 && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
    if (bytes[0] == '\xFE') codec = Codec::Utf16Big;
    position = 2;
  }
  std::string text;
  while (position < bytes.size()) {
    if (const auto c = read_character(codec, bytes, position)) {
      text::append_code_point(text, *c);
      continue;
    }
    const auto byte = static_cast<unsigned char>(bytes[position]);
    if (const std::string policy = policy_of(errors); policy == "replace") {
      text::append_code_point(text, kReplacement);
    } else if (policy == "backslashreplace") {
      text += fmt::format("\\x{:02x}", byte);
    } else if (policy != "ignore") {
      raise("UnicodeDecodeError", "'{}' codec can't decode byte {:#04x} in position {}", name_of(encoding), byte,
            position);
    }
    position += codec >= Codec::Utf16 ? 2 : 1;
  }
  return text;
}

Value make_system_text(std::string_view bytes) { return make_str(decode(bytes, {}, "replace"_name)); }

}  // namespace msc::builtins
