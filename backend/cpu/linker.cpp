#include "backend/cpu/linker.h"

#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/Object/ObjectFile.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <map>

#include "middle/ir/location.h"
#include "support/bug.h"

namespace msc::cpu {
namespace {

// Places every section in one block, so that all are within reach of each other. None is written after linking.
class BlockMemory final : public llvm::RuntimeDyld::MemoryManager {
 public:
  BlockMemory(void* block, std::size_t bytes) : next_(block), left_(bytes) {}

  std::uint8_t* allocateCodeSection(std::uintptr_t size, unsigned alignment, unsigned /*id*/,
                                    llvm::StringRef /*name*/) override {
    auto* section = static_cast<std::uint8_t*>(std::align(std::max(alignment, 64U), size, next_, left_));
    if (!section) return nullptr;
    next_ = section + size;
    left_ -= size;
    return section;
  }
  std::uint8_t* allocateDataSection(std::uintptr_t size, unsigned alignment, unsigned id, llvm::StringRef name,
                                    bool /*is_read_only*/) override {
    return allocateCodeSection(size, alignment, id, name);
  }
  void registerEHFrames(std::uint8_t* /*address*/, std::uint64_t /*loaded_at*/, std::size_t /*size*/) override {}
  void deregisterEHFrames() override {}
  bool finalizeMemory(std::string* /*error*/) override { return false; }

 private:
  void* next_;
  std::size_t left_;
};

class Resolver final : public llvm::LegacyJITSymbolResolver {
 public:
  explicit Resolver(FunctionRef<const void*(const std::string&)> resolve) : resolve_(resolve) {}

  llvm::JITSymbol findSymbolInLogicalDylib(const std::string& /*name*/) override { return nullptr; }
  llvm::JITSymbol findSymbol(const std::string& name) override {
    return {reinterpret_cast<std::uintptr_t>(resolve_(name)), llvm::JITSymbolFlags::Exported};
  }

 private:
  FunctionRef<const void*(const std::string&)> resolve_;
};

// For `perf`, which looks there for the names of generated code.
void write_perf_map(const std::map<const void*, std::string>& names, const void* end) {
  std::ofstream map("/tmp/perf-" + std::to_string(getpid()) + ".map", std::ios::app);
  for (auto symbol = names.begin(); symbol != names.end(); ++symbol) {
    const auto first = reinterpret_cast<std::uintptr_t>(symbol->first);
    const auto last =
        reinterpret_cast<std::uintptr_t>(std::next(symbol) == names.end() ? end : std::next(symbol)->first);
    map << std::hex << first << ' ' << last - first << ' ' << symbol->second << '\n';
  }
}

}  // namespace

LoadedCode::LoadedCode(const std::vector<std::string>& objects, FunctionRef<const void*(const std::string&)> resolve) {
  // A relocation is larger in the file than the stub and the table entry that it may need.
  for (const std::string& object : objects) bytes_ += 2 * object.size() + 1024;
  void* block = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw ir::OpError{"MemoryError", "cannot allocate memory for compiled code"};
  memory_ = static_cast<std::byte*>(block);

  BlockMemory memory(memory_, bytes_);
  Resolver resolver(resolve);
  llvm::RuntimeDyld linker(memory, resolver);
  for (const std::string& object : objects)
    linker.loadObject(*llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, "code"})));
  linker.resolveRelocations();
  if (linker.hasError()) bug("cannot link compiled code: " + linker.getErrorString().str());
  for (const auto& [name, symbol] : linker.getSymbolTable())
    symbols_.emplace(name, reinterpret_cast<const void*>(symbol.getAddress()));
  if (std::getenv("MSC_PERF_MAP")) {
    std::map<const void*, std::string> names;
    for (const auto& [name, address] : symbols_) names.emplace(address, name);
    write_perf_map(names, memory_ + bytes_);
  }
  if (mprotect(memory_, bytes_, PROT_READ | PROT_EXEC) != 0)
    throw ir::OpError{"RuntimeError", "this system forbids running generated code; use --interpret"};
}

LoadedCode::~LoadedCode() { munmap(memory_, bytes_); }

}  // namespace msc::cpu
