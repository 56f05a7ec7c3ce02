#pragma once

#include <eigenweave/neighbors/cosine_space.hpp>
#include <eigenweave/neighbors/dense_space.hpp>

// Which space stands behind each kind of input, and behind each saved model.

namespace eigenweave::detail {

/// Dense or sparse features, which have passed `check_finite`, under a built-in metric.
inline SpacePtr make_feature_space(const Data& features, Metric metric, const Job& job) {
  if (metric == Metric::cosine || metric == Metric::correlation) {
    const Data rows = metric == Metric::cosine ? features : centered_rows(features, job);
    return std::make_shared<CosineSpace>(make_feature_space(unit_rows(rows, rows, job), Metric::euclidean, job),
                                         metric);
  }
  if (features.sparse() != nullptr) return make_sparse_space(features, metric);
  return std::make_shared<DenseSpace>(features, metric, job);
}

/// Checks the input.
inline SpacePtr make_space(const Input& input, const Job& job) {
  check_shape(input);
  if (input.kind != InputKind::features && input.metric != Metric::euclidean) {
    refuse("the metric ", name_of(input.metric), " applies to features, and the input is ", name_of(input.kind));
  }
  if (input.kind == InputKind::objects || input.metric == Metric::custom) return make_object_space(input, job);
  if (input.kind == InputKind::features) {
    check_finite(input, job);
    const bool is_derived = input.metric == Metric::bray_curtis || input.metric == Metric::jaccard ||
                            (input.metric == Metric::correlation && input.data.sparse() != nullptr);
    return is_derived ? make_derived_space(input, job) : make_feature_space(input.data, input.metric, job);
  }
  check_columns(input, input.rows());
  const bool complete = input.kind == InputKind::distances && input.data.sparse() == nullptr;
  return complete ? make_matrix_space(input, job) : make_graph_space(input, job);
}

inline SpacePtr restore_feature_space(const Archive& archive) {
  const bool manhattan = archive.text("space") == name_of(Metric::manhattan);
  Archive::expect(manhattan || archive.text("space") == name_of(Metric::euclidean), "space");
  const IndexedRows rows{archive.data("features"), manhattan ? Metric::manhattan : Metric::euclidean};
  return rows.data.sparse() != nullptr ? make_sparse_space(rows.data, rows.metric) : DenseSpace::restore(rows, archive);
}

inline SpacePtr restore_space(const Archive& archive) {
  const std::string& space = archive.text("space");
  for (const Metric metric : {Metric::cosine, Metric::correlation}) {
    if (space == name_of(metric))
      return std::make_shared<CosineSpace>(restore_feature_space(archive.part("sphere")), metric);
  }
  if (space == "derived") return restore_derived_space(archive);
  if (space == "matrix") return restore_matrix_space(archive);
  if (space == "graph") return restore_graph_space(archive);
  return restore_feature_space(archive);
}

}  // namespace eigenweave::detail
