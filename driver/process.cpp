#include "driver/process.h"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include "driver/failure.h"
#include "support/interrupt.h"

namespace msc::driver {
namespace {

// Compiled recursion may use 1 GiB. The pages cost nothing until they are touched.
constexpr std::size_t kStackBytes = std::size_t{1280} << 20;
constexpr std::size_t kLeastStackBytes = std::size_t{8} << 20;
constexpr std::size_t kGuardBytes = std::size_t{1} << 20;

void say(const char* text) { [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, text, std::strlen(text)); }

void on_interrupt(int) {
  interrupt_flag = 1;
  alarm(1);
}

// The code that is running does not poll the flag: it is LLVM's, say.
void on_alarm(int) {
  if (interrupt_flag == 0) return;
  say("msc: error: KeyboardInterrupt\n");
  _exit(kInterrupted);
}

void on_crash(int signal) {
  say("msc: internal error: ");
  say(sigdescr_np(signal));
  say("\nThis is a bug in msc, not in your program.\n");
  _exit(kInternalError);
}

void handle(int signal, void (*handler)(int), int flags = 0) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

void install_handlers() {
  struct sigaction inherited{};
  sigaction(SIGINT, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) handle(SIGINT, on_interrupt);  // A background job stays deaf to it.
  handle(SIGALRM, on_alarm, SA_RESTART);
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) handle(signal, on_crash, SA_ONSTACK);
}

// Nothing is torn down at exit: the system does that faster.
[[noreturn]] void* work(void* body) {
  static char handler_stack[1 << 16];
  const stack_t stack{handler_stack, 0, sizeof handler_stack};
  sigaltstack(&stack, nullptr);
  const int status = (*static_cast<FunctionRef<int()>*>(body))();
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

void run_process(FunctionRef<int()> body) {
  install_handlers();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, kGuardBytes);
  for (std::size_t size = kStackBytes; size >= kLeastStackBytes; size /= 2) {  // The address space may be limited.
    pthread_attr_setstacksize(&attributes, size);
    pthread_t worker{};
    if (pthread_create(&worker, &attributes, work, &body) != 0) continue;

    sigset_t interrupts;  // Left to the worker, so that they end its blocking calls.
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
    pthread_join(worker, nullptr);
  }
  work(&body);
}

}  // namespace msc::driver
