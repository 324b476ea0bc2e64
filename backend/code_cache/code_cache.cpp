#include "backend/code_cache/code_cache.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

namespace msc::code_cache {
namespace {

constexpr std::uint64_t kMostBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t kMostFiles = 20'000;

// Empty if the user has none.
std::string folder() {
  llvm::SmallString<128> path;
  return llvm::sys::path::cache_directory(path) && llvm::sys::path::is_absolute(path) ? (path + "/msc").str() : "";
}

// pruneCache touches only files with this prefix.
std::string path_of(const std::string& key) { return folder() + "/llvmcache-" + key; }

std::string checksum(const std::string& key, std::string_view contents) { return digest(key + digest(contents)); }

}  // namespace

std::string digest(std::string_view text) {
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::optional<std::string> read(const std::string& key) {
  if (folder().empty() || !llvm::sys::fs::is_regular_file(path_of(key))) return std::nullopt;
  const auto file = llvm::MemoryBuffer::getFile(path_of(key), /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                                /*IsVolatile=*/true);
  if (!file) return std::nullopt;
  const auto [sum, contents] = (*file)->getBuffer().split('\n');
  return sum == checksum(key, contents) ? std::optional(contents.str()) : std::nullopt;
}

void write(const std::string& key, std::string_view contents) {
  namespace fs = llvm::sys::fs;
  int descriptor = 0;
  llvm::SmallString<128> temporary;
  if (folder().empty() || fs::create_directories(folder(), /*IgnoreExisting=*/true, fs::owner_all) ||
      fs::createUniqueFile(path_of(key) + ".%%%%%%%%", descriptor, temporary))
    return;
  llvm::raw_fd_ostream file(descriptor, /*shouldClose=*/true);
  file << checksum(key, contents) << '\n' << contents;
  file.close();
  const bool is_written = !file.has_error();
  file.clear_error();
  if (!is_written || fs::rename(temporary, path_of(key))) std::ignore = fs::remove(temporary);
}

void prune() {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = kMostBytes;
  policy.MaxSizeFiles = kMostFiles;
  policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(folder(), policy);
}

}  // namespace msc::code_cache
