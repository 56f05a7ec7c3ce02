#pragma once

#include <string_view>

#include <eigenweave/core/context.hpp>

namespace eigenweave::cli {

/// Whether a person is watching standard error.
bool on_terminal();

/// Redraws the progress bar, once the run has lasted long enough to need one.
void show_progress(const Progress& progress);

/// Prints a line to standard error, in place of the progress bar.
void say(std::string_view line);

void erase_progress();

/// Makes Ctrl-C and SIGTERM end the program at once, even inside LAPACK, and with the bar erased.
void leave_on_interrupt();

/// While it lives an interrupt waits, so that no half-written file stays behind.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  /// Ends the program if an interrupt is waiting.
  ~DeferredInterrupt();

  /// Throws Cancelled if an interrupt is waiting.
  static void check();
};

}  // namespace eigenweave::cli
