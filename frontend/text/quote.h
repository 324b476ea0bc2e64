// Strings and bytes written as Python literals.
#pragma once

#include <string>
#include <string_view>

namespace msc::text {

std::string quote(std::string_view text);             // repr of a str
std::string quote_bytes(std::string_view bytes);      // repr of a bytes
std::string escape_non_ascii(std::string_view text);  // What ascii() adds to repr()

}  // namespace msc::text
