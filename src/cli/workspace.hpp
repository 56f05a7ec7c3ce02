#pragma once

#include <functional>
#include <string>
#include <vector>

#include <eigenweave/io/output_file.hpp>

#include "cli/arguments.hpp"

namespace eigenweave::cli {

/// What every command does around its own work: read the inputs, tell the user, and write all results or none.
class Workspace {
 public:
  /// Refuses outputs that cannot be written, or would overwrite an input or each other, before any work is done.
  explicit Workspace(const Arguments& arguments);

  const Context& context() const { return context_; }

  /// Reads samples with their labels, and says how.
  io::Dataset read(const Source& source);

  /// For a person watching, or --verbose.
  void inform(const std::string& lines) const;
  /// Prints a report's summary, or in a pipe its notes alone, and gives it the notes on the inputs.
  Report present(Report report) const;
  /// Printed unless --quiet, and kept for the report.
  void note(const std::string& message);
  void note_all(const std::vector<std::string>& messages);
  const std::vector<std::string>& notes() const { return notes_; }

  /// Plans an output. Nothing happens for an empty path.
  void plan(const Path& path, std::function<void(io::OutputFile&)> write);
  void plan_text(const Path& path, std::function<std::string()> make);
  void plan_matrix(const Path& path, io::Dataset matrix);
  /// Writes every planned output, and only then moves them into place.
  void finish();

 private:
  bool is_talkative() const;
  Labels read_labels(const Path& file, const std::string& column, const io::Dataset& samples) const;

  const Arguments* arguments_;
  Context context_;
  std::vector<std::string> notes_;
  std::vector<std::pair<Path, std::function<void(io::OutputFile&)>>> planned_;
};

/// A column of the samples' numbers, by its heading or its number from 1.
std::optional<Index> column_called(const io::Dataset& samples, const std::string& key);

/// Each row's name, or else its number in the file, from 1.
std::vector<std::string> names_or_numbers(const io::Dataset& samples);

/// Coordinates with the samples' row names and labels, under the headings axis1, axis2...
io::Dataset as_axes(ConstView coordinates, const io::Dataset& samples);

/// The columns pseudotime, cluster and piece, for those lists that are not empty. Numbers start from 1.
void add_extra_columns(io::Dataset& table, const Annotations& annotations, std::span<const Vertex> pieces = {});

/// The path, or standard output for an empty one.
inline Path or_standard_output(const Path& path) { return path.empty() ? "-" : path; }

}  // namespace eigenweave::cli
