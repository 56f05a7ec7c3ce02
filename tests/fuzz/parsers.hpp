#pragma once

#include <libdeflate.h>

#include <eigenweave/model/saving.hpp>

#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/matlab/level5.hpp"

// What the fuzzer and the tests that replay its inputs do with some bytes. A parser is named as its folder in inputs/.

namespace eigenweave::io::fuzz {

inline Bytes bytes_from(std::string_view content) { return share_bytes({content.begin(), content.end()}); }

// Reads every entry, so that a view beyond its bytes is caught.
inline void use(const Data& data) {
  constexpr Index most = 100'000;
  if (data.rows() * data.cols() > most) return;
  Array<double> values(data.rows(), data.cols());
  data.read_rows(0, values);
}

// The checksum is made right, since a fuzzer would never get past it.
inline void parse_model(std::string_view content, Job& job) {
  const std::string_view body = content.substr(0, content.size() - std::min<std::size_t>(content.size(), 8));
  const std::uint64_t checksum = libdeflate_crc32(0, body.data(), body.size());
  const Archive archive = parse_archive(bytes_from(text(body, bytes_of(std::span(&checksum, 1)))));
  const Input samples{.data = Array<double>(2, 3, 0.5)};
  if (holds_cross_view_model(archive)) {
    restore_cross_view(archive).mappings[0]->transform(samples, job);
  } else {
    const Fitted fitted = restore(archive);
    fitted.mappings[0]->transform(samples, job);
    fitted.mappings[0]->distance_to_training(samples, fitted.embedding, job);
  }
}

// The content picks the reader, as it does for users. A folder's seeds lead to the one that it is named for.
inline void read_samples(const std::string& parser, std::string_view bytes, const Job& job) {
  const Content content = content_from(bytes_from(bytes), "", job);
  ReadOptions options;
  const bool pairwise = parser == "phylip" || parser == "pair_list" || parser == "square_table";
  if (pairwise) options.precomputed = bytes.size() % 3 == 0 ? InputKind::affinities : InputKind::distances;
  options.table.drop_incomplete = (pairwise || parser == "table" || parser == "arff") && bytes.size() % 2 == 1;
  const Dataset samples = read_content(content, options, job);
  use(samples.data);
  const auto fits = [](Index count, Index wanted) { return count == 0 || count == wanted; };
  if (!fits(std::ssize(samples.row_names), samples.data.rows()) || !fits(samples.labels.rows(), samples.data.rows()) ||
      !fits(std::ssize(samples.column_names), samples.data.cols())) {
    throw Error("the names or the labels do not fit the data");
  }
}

/// Whether the parser accepts the content. It may refuse it, and must do nothing else.
inline bool accepts(const std::string& parser, std::string_view content) {
  Job job({.threads = 1, .memory_limit = 20'000'000});
  try {
    if (parser == "image") {
      decode_image(content);
    } else if (parser == "labels") {
      const Content labels = content_from(bytes_from(content), "", job);
      parse_labels(labels, "", {Array<double>(3, 1, 0), {"a", "b", "c"}}, job);
    } else if (parser == "metadata") {
      parse_labels({Format::text, bytes_from(content)}, "site", {Array<double>(3, 1, 0), {"a", "b", "c"}}, job);
    } else if (parser == "matlab") {
      use(Level5Variable(bytes_from(content), std::ssize(content) % 2, job).numbers().to_dataset("", job).data);
    } else if (parser == "model") {
      parse_model(content, job);
    } else {
      read_samples(parser, content, job);
    }
    return true;
  } catch (const InvalidInput&) {
    return false;
  }
}

}  // namespace eigenweave::io::fuzz
