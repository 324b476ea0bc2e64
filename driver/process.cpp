#include "driver/process.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "driver/failure.h"
#include "support/interrupt.h"

namespace msc::driver {
namespace {

// Compiled recursion may use 1 GiB. The pages cost nothing until they are touched.
constexpr std::size_t kStackBytes = std::size_t{1280} << 20;
constexpr std::size_t kLeastStackBytes = std::size_t{8} << 20;
constexpr std::size_t kGuardBytes = std::size_t{1} << 20;

// `timeout` and launchers signal both a process and its group, so one request may arrive twice within this time.
constexpr std::int64_t kEchoMilliseconds = 50;

pthread_t worker;
sem_t quit_request;

void say(const char* text) { [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, text, std::strlen(text)); }

void handle(int signal, void (*handler)(int), int flags = 0) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

std::int64_t milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

// On the main thread. The worker may hold a stream's lock for good, so the flush gets a second.
[[noreturn]] void quit_now() {
  say("msc: error: KeyboardInterrupt\n");
  handle(SIGALRM, [](int) { _exit(kInterrupted); });
  alarm(1);
  std::fflush(nullptr);
  _exit(kInterrupted);
}

// The worker polls the flag. Where it cannot, as in LAPACK or LLVM, the interrupt waits, and a second one ends msc.
void on_interrupt(int signal) {
  if (pthread_equal(pthread_self(), worker) == 0) {  // Only there does it end a blocking call.
    pthread_kill(worker, signal);
    return;
  }
  static std::int64_t first = 0;
  const int saved = errno;
  if (interrupt_flag.exchange(1) == 0) {
    first = milliseconds();
  } else if (milliseconds() - first > kEchoMilliseconds) {
    sem_post(&quit_request);
  }
  errno = saved;
}

void on_crash(int signal) {
  say("msc: internal error: ");
  say(sigdescr_np(signal));
  say("\nThis is a bug in msc, not in your program.\n");
  _exit(kInternalError);
}

void install_handlers() {
  sem_init(&quit_request, 0, 0);
  struct sigaction inherited{};
  sigaction(SIGINT, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) handle(SIGINT, on_interrupt);  // A background job stays deaf to it.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) handle(signal, on_crash, SA_ONSTACK);
}

void mask_interrupts(int how) {
  sigset_t interrupts;
  sigemptyset(&interrupts);
  sigaddset(&interrupts, SIGINT);
  pthread_sigmask(how, &interrupts, nullptr);
}

// Nothing is torn down at exit: the system does that faster.
[[noreturn]] void* work(void* body) {
  static char handler_stack[1 << 16];
  const stack_t stack{handler_stack, 0, sizeof handler_stack};
  sigaltstack(&stack, nullptr);
  worker = pthread_self();
  mask_interrupts(SIG_UNBLOCK);
  const int status = (*static_cast<FunctionRef<int()>*>(body))();
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

void run_process(FunctionRef<int()> body) {
  mask_interrupts(SIG_BLOCK);  // They are left to the worker.
  install_handlers();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, kGuardBytes);
  for (std::size_t size = kStackBytes; size >= kLeastStackBytes; size /= 2) {  // The address space may be limited.
    pthread_attr_setstacksize(&attributes, size);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, work, &body) != 0) continue;
    while (sem_wait(&quit_request) != 0) {
    }
    quit_now();
  }
  work(&body);
}

}  // namespace msc::driver
