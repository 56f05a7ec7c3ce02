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
  Index height = 0;    ///< Lines of pixels.
  Index width = 0;     ///< Pixels in a line.
  Index channels = 1;  ///< Values in a pixel: 1 for grey, and 3 for colour.

  /// How many columns a flattened image has.
  Index values() const { return height * width * channels; }
  /// Whether the heights, widths and channels all agree.
  bool operator==(const ImageShape&) const = default;
};

/// How images become rows.
struct ImageOptions {
  bool grey = false;                      ///< Whether to keep only the luminance of colour images.
  std::optional<ImageShape> resize = {};  ///< The height and width to bring each image to, by averaging over areas.
  std::optional<ImageShape> shape = {};   ///< The height and width of the images that the rows are, flattened.

  /// Whether every option agrees.
  bool operator==(const ImageOptions&) const = default;
};

/// The features that a libsvm file stands for: `count` of them, numbered from 0 or 1.
struct FeatureNumbers {
  Index first = 1;  ///< The number of the first feature: 0 or 1.
  Index count = 0;  ///< How many columns the features fill.
};

/// What new samples must share with the training ones, and their own file does not say.
struct Recipe {
  ImageOptions images = {};                   ///< How the training images became rows.
  std::optional<FeatureNumbers> libsvm = {};  ///< How the training features were numbered, if they came as libsvm.
};

/// The label of a row whose own is missing from a table of metadata or an array.
inline constexpr std::string_view no_label = "NA";

/// A column that a table gets after its matrix. A value that is not finite is written as NA.
struct ExtraColumn {
  std::string name;            ///< The column's heading.
  std::vector<double> values;  ///< The column's number for each row.
};

/// What a file or a folder holds. Everything but `data` may be empty. Names are the file's own bytes.
struct Dataset {
  Data data = {};                              ///< The numbers, one sample a row.
  std::vector<std::string> row_names = {};     ///< One for each row, if the file names them.
  std::vector<std::string> column_names = {};  ///< One for each column, if the file names them.
  Labels labels = {};  ///< Classes, from the label column, a table's only text column, or the sub-folders of images.
  std::optional<ImageShape> image = {};     ///< How each row unfolds, if the rows are pictures.
  std::vector<Vertex> dropped_rows = {};    ///< Incomplete rows that were left out, numbered among all rows.
  std::string format = {};                  ///< How the file was read, for a person.
  std::vector<std::string> notes = {};      ///< What was left out, and what looks doubtful.
  InputKind kind = InputKind::features;     ///< Whether `data` holds features, distances or affinities.
  std::optional<InputKind> resembles = {};  ///< Set if a table read as features looks like distances or a graph.
  Recipe recipe = {};                       ///< What to give ReadOptions::recipe when reading new samples.
  std::vector<ExtraColumn> extras = {};     ///< Columns to write after the matrix, in CSV and TSV. They are never read.

  /// The samples as `fit` and `transform` take them.
  Input input() const { return {.data = data, .kind = kind, .labels = labels, .column_names = column_names}; }

  /// Each row's number among all rows, the dropped ones included.
  std::vector<Vertex> rows_in_file() const;
  /// Leaves out more rows, given in ascending order by those numbers. Distances and affinities lose the columns too.
  void drop(std::span<const Vertex> unwanted, const Job& job);
};

}  // namespace eigenweave::io
