#include <eigenweave/core/error.hpp>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {
namespace {

void normalize_row(std::span<double> row, Index number) {
  if (normalize(row) > 0) return;
  refuse("row ", number + 1,
         " (counting from 1) is all zeros, so it has no cosine distance; remove it or use another metric");
}

Data unit_rows(const Data& features, const Job& job) {
  if (features.sparse() != nullptr) {
    Sparse rows = *features.sparse();
    for (Index i = 0; i < rows.rows(); ++i) normalize_row(rows.values_of(i), i);
    return rows;
  }
  job.require_memory(sizeof(double) * static_cast<double>(features.rows() * features.cols()), "normalising the rows",
                     "use fewer rows or columns");
  Array<double> rows(features.rows(), features.cols());
  job.parallel_for(rows.rows(), 16 * grain_for(rows.cols()), [&](Range range) {
    features.read_rows(range.begin, rows.view().middle_rows(range.begin, range.size()));
    for (Index i = range.begin; i < range.end; ++i) normalize_row(rows.row(i), i);
  });
  return rows;
}

double from_chord(double chord) { return chord * chord / 2; }

// 1 - cos is half the squared chord between unit rows, so the Euclidean searches serve, and patches are those of the
// unit sphere.
class CosineSpace final : public Space {
 public:
  CosineSpace(SpacePtr sphere, Index width) : sphere_(std::move(sphere)), width_(width) {}

  Index rows() const override { return sphere_->rows(); }
  Metric metric() const override { return Metric::cosine; }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, width_, job);
    return around(sphere_->admit({.data = unit_rows(queries.data, job)}, job));
  }
  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    return around(sphere_->select(chosen, job));
  }
  std::vector<Vertex> first_copies(const Job& job) const override { return sphere_->first_copies(job); }
  SpacePtr kept(bool with_pairs, const Job& job) const override { return around(sphere_->kept(with_pairs, job)); }

  void save(Archive& archive) const override {
    Archive part;
    sphere_->save(part);
    archive.put("space", "cosine");
    archive.put_number("width", static_cast<double>(width_));
    archive.put_part("sphere", part);
  }

  double distance(const Space& queries, Index query, Index row) const override {
    return from_chord(sphere_->distance(sphere_of(queries), query, row));
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& job) const override {
    sphere_->measure_block(sphere_of(queries), first_query, first_row, out, job);
    for (Index i = 0; i < out.rows; ++i) std::ranges::transform(out.row(i), out.row(i).begin(), from_chord);
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    Request by_chord = request;
    if (request.radius) by_chord.radius = std::sqrt(2 * *request.radius);
    Neighbors neighbors = sphere_->search(sphere_of(queries), by_chord, job);
    std::ranges::transform(neighbors.values, neighbors.values.begin(), from_chord);
    return neighbors;
  }

  void offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const override {
    sphere_->offset_gram(sphere_of(queries), query, near, out);
  }

 private:
  SpacePtr around(SpacePtr sphere) const { return std::make_shared<CosineSpace>(std::move(sphere), width_); }
  const Space& sphere_of(const Space& queries) const { return *same_class(*this, queries).sphere_; }

  SpacePtr sphere_;
  Index width_;
};

}  // namespace

SpacePtr make_cosine_space(const Data& features, const Job& job) {
  return std::make_shared<CosineSpace>(make_feature_space(unit_rows(features, job), Metric::euclidean, job),
                                       features.cols());
}

SpacePtr restore_cosine_space(const Archive& archive) {
  return std::make_shared<CosineSpace>(restore_feature_space(archive.part("sphere")),
                                       archive.count("width", std::numeric_limits<Vertex>::max()));
}

}  // namespace eigenweave::detail
