// Object code on disk, in `msc` under XDG_CACHE_HOME. A cache that is damaged, read-only or shared only costs time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace msc::code_cache {

std::string digest(std::string_view text);  // 128 bits, in hexadecimal.

std::optional<std::string> read(const std::string& key);
void write(const std::string& key, std::string_view contents);

// Now and then, removes the entries that were used longest ago, down to a bounded size.
void prune();

}  // namespace msc::code_cache
