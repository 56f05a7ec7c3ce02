#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

// The shape of the command line as plain data, so that one file alone pays for compiling CLI11.

namespace eigenweave::cli {

struct Option {
  std::string names;  ///< Such as "-d,--dimensions", or "INPUT" for a positional argument.
  std::string value;  ///< How help shows the value. Empty for a flag or a positional argument.
  std::string help;
  std::function<void(const std::string&)> set;
  bool required = !names.starts_with('-');
  bool repeats = false;  ///< Whether it may be given several times, or as a positional argument takes all the rest.
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

struct Command {
  std::string name;
  std::string summary;
  std::string footer;
  std::vector<OptionGroup> groups;
};

/// Calls the setters of the options given, and returns the place of the command among `commands`. Returns nothing after
/// printing help or the version. Refuses bad usage.
std::optional<std::size_t> parse(const std::vector<Command>& commands, int count, char** words);

}  // namespace eigenweave::cli
