#include "cli/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <string>

#include <eigenweave/core/error.hpp>

namespace eigenweave::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view erase_line = "\r\x1b[K";

// Shared with the signal handler.
std::atomic<bool> bar_is_shown = false;
std::atomic<bool> deferring = false;
std::atomic<int> waiting_signal = 0;

// The list only grows, so that the handler can walk it at any moment. No other process makes a draft of such a name.
struct Draft {
  std::string path;
  const Draft* earlier;
};
std::atomic<const Draft*> last_draft = nullptr;

// Safe in a signal handler, as stdio is not.
void print(std::string_view words) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, words.data(), words.size());
}

// Dying of the signal itself tells a calling shell to stop its loop or script too.
void on_interrupt(int number) {
  if (deferring) {
    waiting_signal = number;
    return;
  }
  erase_progress();
  for (const Draft* draft = last_draft; draft != nullptr; draft = draft->earlier) unlink(draft->path.c_str());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void mask_broken_pipe(int change) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(change, &signals, nullptr);
}

}  // namespace

bool on_terminal() { return isatty(STDERR_FILENO) != 0; }

void show_progress(const Progress& progress) {
  static const Clock::time_point start = Clock::now();
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  if (seconds < 0.3) return;
  constexpr long width = 24;
  std::string bar(width, ' ');
  if (progress.fraction) {
    bar.replace(0, width, std::clamp(std::lround(*progress.fraction * width), 0L, width), '#').resize(width, ' ');
  } else {
    bar.replace(std::lround(10 * seconds) % (width - 2), 3, "<=>");
  }
  bar_is_shown = true;
  print(text(erase_line, '[', bar, "] ", std::floor(seconds), " s  ", progress.stage.substr(0, 40)));
}

void erase_progress() {
  if (bar_is_shown.exchange(false)) print(erase_line);
}

void say(std::string_view line) {
  erase_progress();
  print(text(line, '\n'));
}

void leave_on_interrupt() {
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its size limit is then an error like a full disk.
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGPIPE}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void remove_on_interrupt(const std::filesystem::path& draft) { last_draft = new Draft{draft.string(), last_draft}; }

DeferredInterrupt::DeferredInterrupt() { deferring = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring = false;
  if (waiting_signal != 0) on_interrupt(waiting_signal);
}

HeldBrokenPipe::HeldBrokenPipe() { mask_broken_pipe(SIG_BLOCK); }

HeldBrokenPipe::~HeldBrokenPipe() { mask_broken_pipe(SIG_UNBLOCK); }

bool HeldBrokenPipe::happened() {
  sigset_t waiting;
  return sigpending(&waiting) == 0 && sigismember(&waiting, SIGPIPE) == 1;
}

}  // namespace eigenweave::cli
