#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/core/context.hpp>
#include <eigenweave/io/read.hpp>

#include "catalog/method_options.hpp"

namespace eigenweave::cli {

using Path = std::filesystem::path;

/// A file of samples, and what the command line says about it.
struct Source {
  Path file = {};
  Path labels = {};
  io::ReadOptions reading = {};
};

/// A parsed command line. Each command fills and uses its own part.
struct Arguments {
  void (*command)(const Arguments&) = nullptr;
  std::string method = {};
  catalog::MethodOptions method_options = {};

  Source first = {};   ///< INPUT, or QUERY.
  Source second = {};  ///< EMBEDDING, or REFERENCE.
  std::vector<Path> more_views = {};
  std::vector<Path> view_labels = {};  ///< One file for all views, or one for each.
  Path saved_model = {};
  Path pair_weights = {};
  Path earlier_gallery = {};
  std::vector<PreparationStep> steps = {};
  std::string root = {};
  std::optional<InputKind> kind = {};
  std::optional<Metric> metric = {};
  std::string view = {};
  std::string other_view = {};

  Path output = {};
  Path model = {};
  Path report = {};
  Path plot = {};
  Path distances = {};
  Path weights = {};
  Path loadings = {};
  std::array<Index, 2> plot_axes = {0, 1};
  bool piece_column = false;
  std::string color_by = {};

  Context context = {};
  bool quiet = false;
  bool verbose = false;
};

/// Nothing if the command line asked for help or the version, which is then printed. Refuses bad usage.
std::optional<Arguments> parse_command_line(int count, char** words);

}  // namespace eigenweave::cli
