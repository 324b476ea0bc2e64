// "Did you mean" for misspelt names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace msc::text {

// The candidate that `name` most likely misspells, if any is near enough to be worth suggesting.
std::optional<std::string> closest(std::string_view name, std::span<const std::string> candidates);

}  // namespace msc::text
