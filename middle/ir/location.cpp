#include "middle/ir/location.h"

#include <unordered_set>

#include "support/hash.h"

namespace msc::ir {
namespace {

struct Hash {
  std::size_t operator()(const Location& at) const {
    return hash_combine(hash_combine(std::hash<const Location*>()(at.caller), at.line), at.column);
  }
};

struct Equal {
  bool operator()(const Location& a, const Location& b) const {
    return a.line == b.line && a.column == b.column && a.length == b.length && a.caller == b.caller &&
           a.function == b.function && a.file == b.file;
  }
};

}  // namespace

const Location* Location::intern(const Location& location) {
  static auto& table = *new std::unordered_set<Location, Hash, Equal>;
  return &*table.insert(location).first;
}

}  // namespace msc::ir
