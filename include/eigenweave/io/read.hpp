#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/core/context.hpp>
#include <eigenweave/io/dataset.hpp>

namespace eigenweave::io {

/// How a table of text is laid out. What is left unset is worked out from the table. A column is named by its heading
/// or by its number, from 1.
struct TableOptions {
  std::optional<char> separator = {};  ///< What divides the cells. A space stands for any run of spaces and tabs.
  std::optional<char> decimal = {};    ///< The mark before a number's fraction: a point or a comma.
  std::optional<bool> header = {};     ///< Whether the first row holds the columns' names.
  std::optional<bool> row_names = {};  ///< Whether the first column holds the rows' names.
  Index skip_lines = 0;                ///< How many lines at the top to pass over.
  bool drop_incomplete = false;  ///< Leaves out rows with a missing or unreadable number instead of refusing them.
  /// The column of classes, in a table or AnnData's obs, or their variable in a MATLAB or .npz file.
  std::string label_column = {};
  std::vector<std::string> ignore_columns = {};  ///< Columns to leave out of the features.

  /// Whether every option agrees.
  bool operator==(const TableOptions&) const = default;
};

/// How read() takes a file. An option that does not apply to the file is refused. Messages spell them as the program
/// does: `drop_incomplete` is `--drop-incomplete`.
struct ReadOptions {
  std::string variable = {};  ///< The name of the matrix to take from a MATLAB, .npz or .h5ad file.
  bool transpose = false;     ///< Whether the file has one sample a column.
  TableOptions table = {};    ///< The layout of a table, where it cannot be worked out.
  ImageOptions images = {};   ///< How images become rows.
  /// What the numbers are. Distances or affinities may be a square matrix, one triangle of it, or a list of pairs. They
  /// come out square.
  InputKind precomputed = InputKind::features;
  bool keep_gaps = false;  ///< Whether a missing distance stays, as NaN, for the methods that take those.
  Recipe recipe = {};  ///< For new samples, the training Dataset::recipe. It fills in what is unset, where it applies.
};

/// Reads a file or a folder in any format of docs/files.md, or standard input for "-".
/// The content decides the format, and gzip is undone first. Throws InvalidInput naming the file and the fault.
///
/// A large .npy of floats or doubles is mapped, not copied: do not overwrite it in place while the data, or a model
/// fitted on it, lives.
Dataset read(const std::filesystem::path& path, const ReadOptions& options = {}, const Context& context = {});

/// One of several equal runs of rows.
struct Share {
  Index number = 0;  ///< Which run, from 0.
  Index of = 1;      ///< How many runs there are.
};

/// Reads one share of the rows, and no others, from a .npy or .h5ad file or from a folder of such shards, whose rows
/// follow one another in the order of their names. Of the options only `variable` and the label column apply.
Dataset read_share(const std::filesystem::path& path, Share share, const ReadOptions& options = {},
                   const Context& context = {});

/// One label for each row of `samples`, from a text file of labels or of names and labels, or from any vector that
/// `read` takes.
Labels read_labels(const std::filesystem::path& path, const Dataset& samples, const Context& context = {});

/// One label for each row of `samples`, from one column of a table of metadata or of AnnData's obs, joined by name, or
/// from one variable of a MATLAB or .npz file.
Labels read_labels(const std::filesystem::path& path, const std::string& column, const Dataset& samples,
                   const Context& context = {});

}  // namespace eigenweave::io
