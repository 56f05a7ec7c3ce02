#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/input/input.hpp>

namespace eigenweave::io {

/// How a row unfolds into a picture: line by line, with a pixel's channels side by side.
struct ImageShape {
  Index height = 0;
  Index width = 0;
  Index channels = 1;

  Index values() const { return height * width * channels; }
  bool operator==(const ImageShape&) const = default;
};

struct ImageOptions {
  bool grey = false;
  std::optional<ImageShape> resize = {};  ///< Its height and width, reached by averaging over areas.
  std::optional<ImageShape> shape = {};   ///< The height and width of the images that the rows are, flattened.

  bool operator==(const ImageOptions&) const = default;
};

/// The features that a libsvm file stands for: `count` of them, numbered from 0 or 1.
struct FeatureNumbers {
  Index first = 1;
  Index count = 0;
};

/// What new samples must share with the training ones, and their own file does not say.
struct Recipe {
  ImageOptions images = {};
  std::optional<FeatureNumbers> libsvm = {};
};

/// The label of a row whose own is missing from a table of metadata or an array.
inline constexpr std::string_view no_label = "NA";

/// A column that a table gets after its matrix. A value that is not finite is written as NA.
struct ExtraColumn {
  std::string name;            ///< Its heading.
  std::vector<double> values;  ///< One for each row.
};

/// What a file or a folder holds. Everything but `data` may be empty. Names are the file's own bytes.
struct Dataset {
  Data data = {};
  std::vector<std::string> row_names = {};
  std::vector<std::string> column_names = {};
  Labels labels = {};  ///< From the label column, a table's only text column, or the sub-folders of images.
  std::optional<ImageShape> image = {};
  std::vector<Vertex> dropped_rows = {};  ///< Incomplete rows that were left out, numbered among all rows.
  std::string format = {};                ///< How the file was read, for a person.
  std::vector<std::string> notes = {};    ///< What was left out, and what looks doubtful.
  InputKind kind = InputKind::features;
  std::optional<InputKind> resembles = {};  ///< For a table that looks like distances or a graph, not features.
  Recipe recipe = {};
  std::vector<ExtraColumn> extras = {};  ///< Only written, and only to CSV and TSV.

  /// The samples as `fit` and `transform` take them.
  Input input() const { return {.data = data, .kind = kind, .labels = labels, .column_names = column_names}; }

  /// Each row's number among all rows, the dropped ones included.
  std::vector<Vertex> rows_in_file() const;
  /// Leaves out more rows, given in ascending order by those numbers. Distances and affinities lose the columns too.
  void drop(std::span<const Vertex> unwanted, const Job& job);
};

}  // namespace eigenweave::io
