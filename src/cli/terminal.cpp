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
  std::signal(number, SIG_DFL);
  std::raise(number);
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
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

DeferredInterrupt::DeferredInterrupt() { deferring = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring = false;
  if (waiting_signal != 0) on_interrupt(waiting_signal);
}

void DeferredInterrupt::check() {
  if (waiting_signal != 0) throw Cancelled();
}

}  // namespace eigenweave::cli
