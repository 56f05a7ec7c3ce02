#include "cli/terminal.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <new>
#include <string>

#include <eigenweave/core/error.hpp>

#include "system/process.hpp"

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

// Dying of the signal itself tells a calling shell to stop its loop or script too.
void on_interrupt(int number) {
  if (deferring) {
    waiting_signal = number;
    return;
  }
  erase_progress();
  for (const Draft* draft = last_draft; draft != nullptr; draft = draft->earlier) os::remove_file(draft->path.c_str());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

bool on_terminal() { return os::standard_error_is_terminal(); }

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
  os::write_standard_error(text(erase_line, '[', bar, "] ", std::floor(seconds), " s  ", progress.stage.substr(0, 40)));
}

void erase_progress() {
  if (bar_is_shown.exchange(false)) os::write_standard_error(erase_line);
}

void say(std::string_view line) {
  erase_progress();
  os::write_standard_error(text(line, '\n'));
}

int run_program(bool speaks, FunctionRef<void()> work) {
  const auto fail = [&](std::string_view message, int status) {
    if (speaks) say(text("eigenweave: ", message));
    return status;
  };
  // One short job reuses what it frees. Handing pages back to the system only to fault them in again costs up to 10%.
  os::keep_freed_memory();
  os::handle_interrupts(on_interrupt);
  try {
    work();
    return 0;
  } catch (const InvalidInput& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; use fewer rows, or --landmarks where the method has them", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

void remove_on_interrupt(const std::filesystem::path& draft) { last_draft = new Draft{draft.string(), last_draft}; }

DeferredInterrupt::DeferredInterrupt() { deferring = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring = false;
  if (waiting_signal != 0) on_interrupt(waiting_signal);
}

HeldBrokenPipe::HeldBrokenPipe() { os::hold_broken_pipe(true); }

HeldBrokenPipe::~HeldBrokenPipe() { os::hold_broken_pipe(false); }

bool HeldBrokenPipe::happened() { return os::broken_pipe_waits(); }

}  // namespace eigenweave::cli
