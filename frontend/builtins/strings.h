// str and bytes, for the files that define or use them.
#pragma once

#include "frontend/builtins/natives.h"
#include "frontend/text/format_spec.h"

namespace msc::builtins {

inline bool is_str(const Value& value) { return value.is(Kind::Str) || value.is(Kind::Deferred); }

// Shares the object of each ASCII character.
Value make_text(std::string_view text);
Value make_character(char32_t code_point);
std::u32string characters_of(std::string_view text);

inline Value make_bytes(std::string data) { return make<Bytes>(std::move(data)); }
const std::string& data_of(const Value& bytes);

// An unbound `encoding` is UTF-8, and unbound `errors` is "strict".
std::string encode(const std::string& text, const Value& encoding = {}, const Value& errors = {});
std::string decode(std::string_view bytes, const Value& encoding = {}, const Value& errors = {});

// Text from the operating system, which need not be valid UTF-8.
Value make_system_text(std::string_view bytes);

std::string format_int(const Value& integer, const text::FormatSpec& spec);
std::string repeated(const std::string& text, std::int64_t count);

}  // namespace msc::builtins
