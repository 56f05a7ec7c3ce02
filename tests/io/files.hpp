#pragma once

#include <eigenweave/io/read.hpp>

#include "io/bytes.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace eigenweave::io {

inline Dataset read_text(std::string_view content, const ReadOptions& options = {}) {
  const Scratch scratch;
  return read(scratch.write("data", content), options);
}

template <class T>
std::string stored(std::vector<T> values, std::endian order = std::endian::little) {
  for (T& value : values) value = load<T>(bytes_of(std::span(&value, 1)).data(), order);
  return std::string(bytes_of(std::span(values)));
}

inline std::string npy(const std::string& type, const std::string& shape, const std::string& body,
                       bool fortran = false) {
  std::string header =
      text("{'descr': '", type, "', 'fortran_order': ", fortran ? "True" : "False", ", 'shape': ", shape, '}');
  header.resize(118, ' ');
  return text("\x93NUMPY\1", '\0', static_cast<char>(header.size()), '\0', header, body);
}

inline Names label_names(const Labels& labels) {
  Names names;
  for (const Vertex label : labels.class_of_row()) names.push_back(labels.names()[label]);
  return names;
}

}  // namespace eigenweave::io
