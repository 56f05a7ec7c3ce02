#include <eigenweave/neighbors/samples.hpp>

#include <eigenweave/core/error.hpp>
#include <eigenweave/input/columns.hpp>

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave {
namespace detail {

SpacePtr make_feature_space(const Data& features, Metric metric, const Job& job) {
  if (metric == Metric::cosine) return make_cosine_space(features, job);
  return features.sparse() != nullptr ? make_sparse_space(features, metric) : make_dense_space(features, metric, job);
}

void save_features(Archive& archive, const Data& features, Metric metric) {
  archive.put("space", std::string(name_of(metric)));
  archive.put_data("features", features);
}

SpacePtr restore_feature_space(const Archive& archive) {
  const bool manhattan = archive.text("space") == name_of(Metric::manhattan);
  Archive::expect(manhattan || archive.text("space") == name_of(Metric::euclidean), "space");
  return make_feature_space(archive.data("features"), manhattan ? Metric::manhattan : Metric::euclidean, Job());
}

}  // namespace detail

namespace {

detail::SpacePtr make_space(const Input& input, const Job& job) {
  check_shape(input);
  if (input.kind != InputKind::features && input.metric != Metric::euclidean) {
    refuse("the metric ", name_of(input.metric), " applies to features, and the input is ", name_of(input.kind));
  }
  if (input.kind == InputKind::objects || input.metric == Metric::custom) return detail::make_object_space(input, job);
  if (input.kind == InputKind::features) {
    check_finite(input, job);
    return detail::make_feature_space(input.data, input.metric, job);
  }
  detail::check_columns(input, input.rows());
  const bool complete = input.kind == InputKind::distances && input.data.sparse() == nullptr;
  return complete ? detail::make_matrix_space(input, job) : detail::make_graph_space(input, job);
}

}  // namespace

Samples::Samples(const Input& input, const Job& job) : space_(make_space(input, job)) {}

Samples Samples::standardized(const Input& input, const Job& job) {
  if (input.kind != InputKind::features || (input.metric != Metric::euclidean && input.metric != Metric::manhattan)) {
    refuse("standardize applies to features under the euclidean or manhattan metric; leave it out");
  }
  check_shape(input);
  check_finite(input, job);
  const auto factors =
      std::make_shared<const std::vector<double>>(Centering::standardizing(column_moments(input.data, job)).factors);
  return Samples(detail::make_feature_space(input.data.scaled(*factors, job), input.metric, job), factors);
}

Index Samples::rows() const { return space_->rows(); }
InputKind Samples::kind() const { return space_->kind(); }
Metric Samples::metric() const { return space_->metric(); }
bool Samples::has_all_distances() const { return space_->has_all_distances(); }

Samples Samples::admit(const Input& queries, const Job& job) const {
  check_shape(queries);
  // A bare matrix is taken to be of the training kind.
  const bool bare = queries.kind == InputKind::features && kind() != InputKind::objects;
  if (queries.kind != kind() && !bare) {
    refuse("the new samples are ", name_of(queries.kind), ", and the model was fitted on ", name_of(kind()));
  }
  if (queries.metric != Metric::euclidean && (kind() != InputKind::features || queries.metric != metric())) {
    refuse("the new samples have the metric ", name_of(queries.metric), "; a model always uses that of its fit");
  }
  Input alike = queries;
  alike.kind = kind();
  if (factors_) {
    check_width(alike, std::ssize(*factors_));
    alike.data = alike.data.scaled(*factors_, job);
  }
  return Samples(space_->admit(alike, job));
}

Samples Samples::select(std::span<const Vertex> rows, const Job& job) const {
  return Samples(space_->select(rows, job), factors_);
}

std::vector<Vertex> Samples::first_copies(const Job& job) const { return space_->first_copies(job); }

void Samples::distances_from(const Samples& queries, View<double> out, const Job& job) const {
  if (!out.has_contiguous_rows()) {
    Array<double> by_row(out.rows, out.cols);
    distances_from(queries, by_row, job);
    copy(by_row.view(), out);
    return;
  }
  constexpr Index tile_rows = 512;
  constexpr Index tile_cols = 128;
  const Index across = groups_of(tile_cols, out.cols);
  job.parallel_for(groups_of(tile_rows, out.rows) * across, 1, [&](Range range) {
    const Index top = range.begin / across * tile_rows;
    const Index left = range.begin % across * tile_cols;
    const View<double> tile =
        out.block(top, left, std::min(tile_rows, out.rows - top), std::min(tile_cols, out.cols - left));
    space_->measure_block(queries.space(), top, left, tile, job);
  });
}

Samples Samples::kept(bool with_pairs, const Job& job) const {
  return Samples(space_->kept(with_pairs, job), factors_);
}

void Samples::save(Archive& archive) const {
  if (!factors_) return space_->save(archive);
  Archive scaled;
  space_->save(scaled);
  archive.put("space", "standardized");
  archive.put_list("factors", *factors_);
  archive.put_part("scaled", scaled);
}

Samples Samples::restore(const Archive& archive) {
  const std::string& space = archive.text("space");
  if (space == "standardized") {
    const Archive scaled = archive.part("scaled");
    const std::vector<double> factors = archive.list<double>("factors", scaled.data("features").cols());
    return Samples(detail::restore_feature_space(scaled), std::make_shared<const std::vector<double>>(factors));
  }
  if (space == "cosine") return Samples(detail::restore_cosine_space(archive));
  if (space == "matrix") return Samples(detail::restore_matrix_space(archive));
  if (space == "graph") return Samples(detail::restore_graph_space(archive));
  return Samples(detail::restore_feature_space(archive));
}

}  // namespace eigenweave
