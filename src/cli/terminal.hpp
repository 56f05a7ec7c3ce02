#pragma once

#include <filesystem>
#include <string_view>

#include <eigenweave/core/context.hpp>
#include <eigenweave/core/function_ref.hpp>

namespace eigenweave::cli {

/// Whether a person is watching standard error.
bool on_terminal();

/// Redraws the progress bar, once the run has lasted long enough to need one.
void show_progress(const Progress& progress);

/// Prints a line to standard error, in place of the progress bar.
void say(std::string_view line);

void erase_progress();

/// Does the work and gives the exit status. A failure is told if this process `speaks`. Ctrl-C and SIGTERM end the
/// program at once, even inside LAPACK, and with the bar erased.
int run_program(bool speaks, FunctionRef<void()> work);

/// Has an interrupt remove this file, so that no half-written one stays behind.
void remove_on_interrupt(const std::filesystem::path& draft);

/// While it lives an interrupt waits.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  /// Ends the program if an interrupt is waiting.
  ~DeferredInterrupt();
};

/// While it lives, this thread's write to a pipe that has no reader fails, and the program ends only afterwards.
class HeldBrokenPipe {
 public:
  HeldBrokenPipe();
  HeldBrokenPipe(const HeldBrokenPipe&) = delete;
  HeldBrokenPipe& operator=(const HeldBrokenPipe&) = delete;
  ~HeldBrokenPipe();

  static bool happened();
};

}  // namespace eigenweave::cli
