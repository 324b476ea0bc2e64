// What a running program asks of the evaluator: to print, to raise, or to call a host function.
#pragma once

#include "middle/ir/executor.h"
#include "middle/specialize/heap/pattern.h"

namespace msc::specialize {

// The Prints and Raises of one specialization. Each has a *site* here, with the pattern of a Python value: the call of
// `print`, or the exception. The program passes the pattern's leaves, and the host rebuilds the value from them, so any
// object prints and raises as in host code.
//
// The operation names its site, and how many of its first operands serve its text. That text is used where the site is
// not at hand, as in IR from a file. The other operands are the leaves.
class Effects {
 public:
  struct Site {
    Pattern pattern;                            // Of a packed call of print, or of an exception.
    const tracing::Dialect* dialect = nullptr;  // Of a print.
    bool keeps_writes = false;                  // The pattern of an exception has all that was written before it.
    std::size_t host_depth = 0;                 // How many of an exception's places are outside the specialization.
    std::int64_t id = 0;
  };

  std::int64_t add(Site site);
  const Site* find(std::int64_t id) const;
  std::vector<Site>& sites() { return sites_; }

 private:
  std::vector<Site> sites_;
};

// The host of one run.
class EffectHost final : public ir::Host {
 public:
  EffectHost() = default;
  EffectHost(const Effects& effects, std::span<Object* const> registers) : effects_(&effects), registers_(registers) {}

  std::vector<ir::Tensor> perform(Opcode code, const ir::Attributes& attributes, const ir::Location* location,
                                  std::span<const ir::Tensor> operands) override;

  // What the run has done so far, which decides whether it can be repeated if it fails.
  struct Log {
    std::int64_t prints = 0;
    bool has_called = false;        // It called a host function, which must not be called twice.
    bool has_donated = false;       // It took the storage of its inputs; see donation.h.
    bool has_kept_writes = false;   // It raised as Python would have, with every write made.
    bool has_raised = false;        // By a Raise or a Check, and not by a trap.
    bool has_mispredicted = false;  // By the Check of tracing::assume().
  };
  Log log;

 private:
  const Effects* effects_ = nullptr;
  std::span<Object* const> registers_;
};

// The target of HostCalls with `ints={id}`, while it lives.
class HostFunction {
 public:
  using Body = std::function<std::vector<ir::Tensor>(std::span<const ir::Tensor>)>;

  explicit HostFunction(Body body);
  HostFunction(const HostFunction&) = delete;
  HostFunction& operator=(const HostFunction&) = delete;
  ~HostFunction();

  const std::int64_t id;
};

// Both raise an ir::OpError as a Python exception.
std::vector<ir::Tensor> run_program(ir::Program& program, std::span<ir::Tensor> arguments, ir::Host& host);
std::unique_ptr<ir::Program> compile_module(ir::Executor& executor, ir::Module module);

// For IR that has no Effects, such as that from a file: prints and raises from the text of the operations.
ir::Host& standalone_host();

}  // namespace msc::specialize
