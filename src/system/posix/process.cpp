#include "system/process.hpp"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace eigenweave::os {

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void write_standard_error(std::string_view words) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, words.data(), words.size());
}

void remove_file(const char* path) { unlink(path); }

void handle_interrupts(void (*handler)(int)) {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGPIPE}) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void hold_broken_pipe(bool held) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

bool broken_pipe_waits() {
  sigset_t waiting;
  return sigpending(&waiting) == 0 && sigismember(&waiting, SIGPIPE) == 1;
}

}  // namespace eigenweave::os
