#include "backend/cpu/codegen.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <algorithm>
#include <mutex>

#include "backend/code_cache/code_cache.h"
#include "backend/cpu/objects.h"
#include "support/bug.h"
#include "support/isa.h"
#include "support/threads.h"

namespace msc::cpu {
namespace {

constexpr std::size_t kInstructionsPerObject = 600;  // Enough that setting up the passes is a small share.
constexpr const char* kTriple = "x86_64-unknown-linux-gnu";
constexpr const char* kProcessors[] = {"x86-64", "x86-64-v3", "x86-64-v4"};  // By Isa.

struct Job {
  std::vector<const Definition*> functions;
  std::size_t instructions = 0;
  std::string object;
  std::string error;
  bool is_new = false;
};

const char* processor() { return kProcessors[static_cast<int>(host_isa())]; }

llvm::TargetMachine& target_machine(bool optimize) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  // Never freed, because it refers to static objects of LLVM that are destroyed before the worker threads are.
  thread_local llvm::TargetMachine* machines[std::size(kProcessors)][2] = {};
  llvm::TargetMachine*& machine = machines[static_cast<int>(host_isa())][optimize ? 1 : 0];
  if (!machine) {
    std::string error;
    machine = llvm::TargetRegistry::lookupTarget(kTriple, error)
                  ->createTargetMachine(kTriple, processor(), "", {}, llvm::Reloc::PIC_, llvm::CodeModel::Small,
                                        optimize ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None);
  }
  return *machine;
}

void compile(const std::string& text, bool optimize, Job& job, std::string_view data = {}) {
  llvm::TargetMachine& machine = target_machine(optimize);
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  llvm::raw_string_ostream errors(job.error);
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(text, diagnostic, context);
  if (!module) return diagnostic.print("", errors, /*ShowColors=*/false);
  if (llvm::GlobalVariable* declared = module->getNamedGlobal("data"))
    declared->setInitializer(llvm::ConstantDataArray::getString(context, data, /*AddNull=*/false));
  if (llvm::verifyModule(*module, &errors)) return;
  module->setTargetTriple(kTriple);
  module->setDataLayout(machine.createDataLayout());

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
  passes.run(*module);
  job.object = object.str();
}

void run(Job& job) {
  const bool optimize = job.functions[0]->optimize;
  const std::string text = module_text(job.functions);
  const std::string key = code_cache::digest(
      concat(LLVM_VERSION_STRING, processor(), optimize ? " O2 " : " O0 ", code_cache::digest(text)));
  if (std::optional<std::string> cached = code_cache::read(key)) {
    job.object = std::move(*cached);
    return;
  }
  compile(text, optimize, job);
  job.is_new = job.error.empty();
  if (job.is_new) code_cache::write(key, job.object);
}

}  // namespace

std::vector<std::string> generate_objects(const std::vector<const Definition*>& functions) {
  std::vector<Job> jobs;
  for (const Definition* function : functions) {
    if (jobs.empty() || jobs.back().instructions + function->instructions > kInstructionsPerObject ||
        jobs.back().functions[0]->optimize != function->optimize)
      jobs.emplace_back();
    jobs.back().functions.push_back(function);
    jobs.back().instructions += function->instructions;
  }
  parallel_for(std::ssize(jobs), [&](std::int64_t job) { run(jobs[job]); });
  if (std::ranges::any_of(jobs, &Job::is_new)) code_cache::prune();

  std::vector<std::string> objects;
  for (Job& job : jobs) {
    if (!job.error.empty()) bug("invalid LLVM IR: " + job.error);
    objects.push_back(std::move(job.object));
  }
  return objects;
}

std::string compile_with_data(const std::string& text, std::string_view data) {
  Job job;
  compile(concat("@data = private constant [", std::ssize(data), " x i8] zeroinitializer, align 64\n", text), true, job,
          data);
  if (!job.error.empty()) bug("invalid LLVM IR: " + job.error);
  return std::move(job.object);
}

std::string make_archive(const std::vector<std::string>& objects) {
  std::vector<std::string> names;
  names.reserve(objects.size());
  std::vector<llvm::NewArchiveMember> members;
  members.reserve(objects.size());
  for (const std::string& object : objects)
    members.emplace_back(llvm::MemoryBufferRef(object, names.emplace_back(concat(std::ssize(members), ".o"))));
  auto archive =
      llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NormalSymtab, llvm::object::Archive::K_GNU,
                                 /*Deterministic=*/true, /*Thin=*/false);
  if (!archive) bug(llvm::toString(archive.takeError()));
  return (*archive)->getBuffer().str();
}

}  // namespace msc::cpu
