#include <exception>
#include <new>

#include <eigenweave/core/error.hpp>

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"
#include "system/process.hpp"

int main(int count, char** words) {
  using namespace eigenweave;
  const auto fail = [](std::string_view message, int status) {
    cli::say(text("eigenweave: ", message));
    return status;
  };
  // One short job reuses what it frees. Handing pages back to the system only to fault them in again costs up to 10%.
  os::keep_freed_memory();
  cli::leave_on_interrupt();
  try {
    if (const auto arguments = cli::parse_command_line(count, words)) arguments->command(*arguments);
    return 0;
  } catch (const InvalidInput& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; use fewer rows, or --landmarks where the method has them", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
