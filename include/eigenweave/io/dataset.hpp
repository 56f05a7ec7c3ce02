#pragma once

#include <optional>
#include <string>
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

  /// The samples as `fit` and `transform` take them.
  Input input() const { return {.data = data, .labels = labels, .column_names = column_names}; }
};

}  // namespace eigenweave::io
