#include <algorithm>
#include <cmath>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/input/row_steps.hpp>
#include <eigenweave/neighbors/spaces.hpp>

namespace eigenweave::detail {
namespace {

// A metric that follows from the Manhattan or Euclidean distance r between changed rows, and one number a and b for
// each of the two. So it runs on their kernels, dense or sparse.
//
//   Bray-Curtis   The rows as they are, and their totals: r / (a + b)
//   Jaccard       Their presences, and how many there are: 2 r^2 / (a + b + r^2)
//   Correlation   The rows over their centred length, and their part along the constant: (r^2 - (a - b)^2) / 2
struct DerivedRows {
  Data data;
  std::vector<double> numbers;
};

DerivedRows over_centered_length(const Data& features, const Job& job) {
  const auto width = static_cast<double>(features.cols());
  std::vector<double> along(features.rows(), NAN);
  Data scaled = with_changed_rows(features, false, job, [&](Index row, std::span<double> values) {
    scale(as_column(values), 1 / unit_of(as_column(values)));
    const double mean = sum_of(values) / width;
    double squares = (width - static_cast<double>(values.size())) * mean * mean;
    for (const double value : values) squares += (value - mean) * (value - mean);
    if (!(squares > 1e-28 * width)) return;
    scale(as_column(values), 1 / std::sqrt(squares));
    along[row] = mean * std::sqrt(width / squares);
  });
  const auto constant = std::ranges::find_if(along, [](double value) { return std::isnan(value); });
  if (constant != along.end()) refuse_constant_row(constant - along.begin());
  return {std::move(scaled), std::move(along)};
}

DerivedRows derive(const Input& input, Metric metric, const Job& job) {
  if (metric == Metric::correlation) return over_centered_length(to_sparse(input.data, job), job);
  const std::string user = text("the ", name_of(metric), " distance");
  check_amounts(input, user, job);
  Data rows = input.data;
  if (metric == Metric::jaccard) {
    rows = with_changed_rows(rows, false, job, [](Index /*row*/, std::span<double> values) {
      for (double& value : values) value = value > 0 ? 1 : 0;
    });
  }
  std::vector<double> totals = row_totals(rows, job);
  check_no_empty_row(totals, user);
  return {std::move(rows), std::move(totals)};
}

class DerivedSpace final : public Space {
 public:
  DerivedSpace(SpacePtr base, std::vector<double> numbers, Metric metric)
      : base_(std::move(base)), numbers_(std::move(numbers)), metric_(metric) {}

  Index rows() const override { return base_->rows(); }
  Index width() const override { return base_->width(); }
  Metric metric() const override { return metric_; }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, width(), job);
    DerivedRows derived = derive(queries, metric_, job);
    return with(base_->admit({.data = derived.data}, job), std::move(derived.numbers));
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    std::vector<double> numbers;
    for (const Vertex row : chosen) numbers.push_back(numbers_[row]);
    return with(base_->select(chosen, job), std::move(numbers));
  }

  std::vector<Vertex> first_copies(const Job& job) const override { return base_->first_copies(job); }
  SpacePtr kept(bool with_pairs, const Job& job) const override { return with(base_->kept(with_pairs, job), numbers_); }

  void save(Archive& archive) const override {
    Archive base;
    base_->save(base);
    archive.put("space", "derived");
    archive.put("metric", std::string(name_of(metric_)));
    archive.put_list("numbers", numbers_);
    archive.put_part("base", base);
  }

  double distance(const Space& queries, Index query, Index row) const override {
    const DerivedSpace& other = same_class(*this, queries);
    double length = base_->distance(*other.base_, query, row);
    convert({&length, 1}, other.numbers_[query], &numbers_[row]);
    return length;
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& job) const override {
    const DerivedSpace& other = same_class(*this, queries);
    base_->measure_block(*other.base_, first_query, first_row, out, job);
    for (Index i = 0; i < out.rows; ++i) convert(out.row(i), other.numbers_[first_query + i], &numbers_[first_row]);
  }

 private:
  SpacePtr with(SpacePtr base, std::vector<double> numbers) const {
    return std::make_shared<DerivedSpace>(std::move(base), std::move(numbers), metric_);
  }

  void convert(std::span<double> lengths, double a, const double* b) const {
    if (metric_ == Metric::bray_curtis) {
      for (double& r : lengths) r /= a + *b++;
    } else if (metric_ == Metric::jaccard) {
      for (double& r : lengths) {
        const auto differing = static_cast<double>(static_cast<Vertex>(r * r + 0.25));  // A count, so ties are exact.
        r = 2 * differing / (a + *b++ + differing);
      }
    } else {
      for (double& r : lengths) {
        const double along = a - *b++;
        r = std::max(0.0, (r * r - along * along) / 2);
      }
    }
  }

  SpacePtr base_;
  std::vector<double> numbers_;
  Metric metric_;
};

}  // namespace

SpacePtr make_derived_space(const Input& input, const Job& job) {
  DerivedRows rows = derive(input, input.metric, job);
  const Metric base = input.metric == Metric::bray_curtis ? Metric::manhattan : Metric::euclidean;
  return std::make_shared<DerivedSpace>(make_feature_space(rows.data, base, job), std::move(rows.numbers),
                                        input.metric);
}

SpacePtr restore_derived_space(const Archive& archive) {
  const SpacePtr base = restore_feature_space(archive.part("base"));
  for (const Metric metric : {Metric::bray_curtis, Metric::jaccard, Metric::correlation}) {
    if (archive.text("metric") != name_of(metric)) continue;
    return std::make_shared<DerivedSpace>(base, archive.list<double>("numbers", base->rows()), metric);
  }
  refuse("the model is damaged: it has an unknown metric");
}

}  // namespace eigenweave::detail
