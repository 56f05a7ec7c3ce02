#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

int main(int count, char** words) {
  using namespace eigenweave::cli;
  return run_program(true, [&] {
    if (const auto arguments = parse_command_line(count, words)) arguments->command(*arguments);
  });
}
