// The files that a command names. Every function throws Failure, with the file's name and the cause.
#pragma once

#include <string>
#include <string_view>

namespace msc::driver {

// A file that is missing, unreadable or a folder is a usage error. Reading stops soon after `limit` bytes.
std::string read_file(const std::string& path, std::size_t limit = std::string::npos);

// With links followed; as given, if there is no such file.
std::string absolute_path(const std::string& path);

// The old file stays whole until the new one is. A device or a pipe is written in place.
void replace_file(const std::string& path, std::string_view data);

// Sends what the script prints to stderr, so that stdout holds only what write_stdout writes.
void reserve_stdout();
void write_stdout(std::string_view data);

// To the file, or to stdout if the path is empty.
void write_output(const std::string& path, std::string_view data);

}  // namespace msc::driver
