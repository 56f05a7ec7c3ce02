#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/core/context.hpp>
#include <eigenweave/io/dataset.hpp>

namespace eigenweave::io {

/// What is left unset is worked out from the table. A column is named by its heading or by its number, from 1.
struct TableOptions {
  std::optional<char> separator = {};  ///< A space stands for any run of spaces and tabs.
  std::optional<char> decimal = {};
  std::optional<bool> header = {};
  std::optional<bool> row_names = {};  ///< Whether the first column holds them.
  Index skip_lines = 0;
  bool drop_incomplete = false;   ///< Leaves out rows with a missing or unreadable number instead of refusing them.
  std::string label_column = {};  ///< Or a column of AnnData's obs, or a variable of a MATLAB or .npz file.
  std::vector<std::string> ignore_columns = {};

  bool operator==(const TableOptions&) const = default;
};

/// Messages spell these as the program does: `drop_incomplete` is --drop-incomplete. One that does not apply to the
/// file is refused.
struct ReadOptions {
  std::string variable = {};  ///< Which matrix of a MATLAB, .npz or .h5ad file.
  bool transpose = false;     ///< For files with one sample a column.
  TableOptions table = {};
  ImageOptions images = {};
  /// Distances or affinities may be a square matrix, one triangle of it, or a list of pairs. They come out square.
  InputKind precomputed = InputKind::features;
  bool keep_gaps = false;  ///< A missing distance then stays, as NaN, for the methods that take those.
  Recipe recipe = {};      ///< For new samples: that of the training ones. It fills in what is unset, where it applies.
};

/// Reads a file or a folder in any format of docs/files.md, or standard input for "-".
/// The content decides the format, and gzip is undone first. Throws InvalidInput naming the file and the fault.
///
/// A large .npy of floats or doubles is mapped, not copied: do not overwrite it in place while the data, or a model
/// fitted on it, lives.
Dataset read(const std::filesystem::path& path, const ReadOptions& options = {}, const Context& context = {});

/// One label for each row of `samples`, from a text file of labels or of names and labels, or from any vector that
/// `read` takes.
Labels read_labels(const std::filesystem::path& path, const Dataset& samples, const Context& context = {});

/// The same from one column of a table of metadata or of AnnData's obs, joined by name, or from one variable of a
/// MATLAB or .npz file.
Labels read_labels(const std::filesystem::path& path, const std::string& column, const Dataset& samples,
                   const Context& context = {});

}  // namespace eigenweave::io
