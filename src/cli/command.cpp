#include "cli/command.hpp"

#include <iostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <eigenweave/core/error.hpp>

#include "catalog/method_options.hpp"

namespace eigenweave::cli {
namespace {

void add_option(CLI::App& command, const Option& option, const std::string& group) {
  const bool positional = !option.names.starts_with('-');
  if (!positional && option.value.empty()) {
    command
        .add_flag_callback(
            option.names, [&option] { option.set(""); }, option.help)
        ->group(group);
    return;
  }
  const auto set_each = [&option](const std::vector<std::string>& words) { std::ranges::for_each(words, option.set); };
  CLI::Option* added = option.repeats
                           ? command.add_option_function<std::vector<std::string>>(option.names, set_each, option.help)
                                 ->allow_extra_args(positional)
                           : command.add_option_function<std::string>(option.names, option.set, option.help);
  added->option_text(option.value.empty() ? " " : option.value)->required(option.required);
  if (!positional) added->group(group);
}

}  // namespace

std::optional<std::size_t> parse(const std::vector<Command>& commands, int count, char** words) {
  CLI::App program("Spectral embeddings of tables, images and graphs, from one view or across two.", "eigenweave");
  program.set_version_flag("--version", "eigenweave " EIGENWEAVE_VERSION);
  program.get_formatter()->column_width(36);
  program.footer("Try 'eigenweave embed --help', or start with\n  eigenweave embed isomap data.csv --plot map.svg");
  program.require_subcommand(1);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App& added =
        *program.add_subcommand(names.emplace_back(command.name), command.summary)->footer(command.footer);
    if (count < 2 || command.name != words[1]) continue;  // Adding every command's options takes milliseconds.
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) add_option(added, option, group.title);
    }
  }
  if (count < 2) refuse("a command is needed\n\n", program.help());
  const std::string_view first = words[1];
  const auto chosen = std::find(names.begin(), names.end(), first);
  if (chosen == names.end() && !first.starts_with('-'))
    catalog::MethodOptions::refuse_unknown("the command", first, names);
  try {
    program.parse(count, words);
  } catch (const CLI::Success& request) {
    program.exit(request, std::cout);
    return {};
  } catch (const CLI::ParseError& error) {
    refuse(error.what(), "; see 'eigenweave ", chosen == names.end() ? "" : *chosen + ' ', "--help'");
  }
  if (chosen == names.end()) refuse("the command must come first");
  return chosen - names.begin();
}

}  // namespace eigenweave::cli
