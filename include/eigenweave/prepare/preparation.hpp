#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/input/row_steps.hpp>
#include <eigenweave/prepare/principal_axes.hpp>

namespace eigenweave {

/// An input's steps, with what they learnt from the training rows.
class Preparation {
 public:
  /// Learns each step in turn, and leaves `input` prepared.
  static Preparation learn(Input& input, Job& job) {
    Preparation learnt;
    if (input.steps.empty()) return learnt;
    if (input.kind != InputKind::features) refuse("steps prepare features, and the input is ", name_of(input.kind));
    job.stage("preparation");
    check_finite(input, job);
    learnt.width_ = input.data.cols();
    for (const PreparationStep step : std::exchange(input.steps, {})) {
      if (learnt.components_) refuse("the step pca must come last, and ", name_of(step), " follows it");
      learnt.steps_.push_back(step);
      learnt.numbers_.push_back(step.kind == Kind::clr ? pseudocount(input.data, job) : 0);
      if (step.kind == Kind::pca) learnt.components_ = principal_components(input, step.components, job);
      if (step.kind == Kind::total) learnt.numbers_.back() = median_total(input.data, job);
      learnt.apply(learnt.steps_.size() - 1, input, job);
    }
    job.chose("preparation", learnt.describe());
    return learnt;
  }

  /// Whether there are no steps.
  bool empty() const { return steps_.empty(); }
  /// How many columns the first step takes.
  Index width() const { return width_; }
  /// The map of the step `pca`, if there is one.
  const std::optional<AffineMap>& components() const { return components_; }

  /// The steps as `parse_steps` reads them.
  std::string describe() const {
    std::string list;
    for (const PreparationStep step : steps_) list += text(list.empty() ? "" : ",", name_of(step));
    return list;
  }

  /// New samples after the same steps.
  Input operator()(Input samples, const Job& job) const {
    if (!samples.steps.empty()) refuse("a model repeats the steps of its fit, so give the new samples without any");
    if (empty()) return samples;
    if (samples.kind != InputKind::features) {
      refuse("the new samples are ", name_of(samples.kind), ", and the model was fitted on features");
    }
    check_shape(samples);
    check_width(samples, width_);
    check_finite(samples, job);
    for (std::size_t place = 0; place < steps_.size(); ++place) apply(place, samples, job);
    return samples;
  }

  /// The steps and what they learnt, as a model file stores them. It is empty if there are none.
  Archive save() const {
    Archive archive;
    if (empty()) return archive;
    archive.put("steps", describe());
    archive.put_list("numbers", numbers_);
    archive.put_number("width", static_cast<double>(width_));
    if (components_) archive.put_part("components", components_->save());
    return archive;
  }

  /// The preparation that save() wrote. Throws InvalidInput if the archive is damaged.
  static Preparation restore(const Archive& archive) {
    Preparation saved;
    if (!archive.has("steps")) return saved;
    saved.steps_ = parse_steps(archive.text("steps"));
    saved.numbers_ = archive.list<double>("numbers", std::ssize(saved.steps_));
    saved.width_ = archive.count("width", std::numeric_limits<Vertex>::max());
    for (const PreparationStep step : saved.steps_) {
      Archive::expect(!saved.components_, "steps");
      if (step.kind == Kind::pca) saved.components_ = AffineMap::restore(archive.part("components"));
    }
    return saved;
  }

 private:
  using Kind = PreparationStep::Kind;

  static double median_total(const Data& amounts, const Job& job) {
    const std::vector<double> totals = detail::row_totals(amounts, job);
    const Ranks& ranks = job.ranks();
    const Index rows = ranks.sum(amounts.rows());
    return ranks.value_at(rows / 2, totals) / 2 + ranks.value_at((rows - 1) / 2, totals) / 2;
  }

  // None without zeros, 1 for counts, and otherwise half the least amount.
  static double pseudocount(const Data& amounts, Job& job) {
    std::vector<double> least(amounts.rows(), HUGE_VAL);
    std::vector<double> positives(amounts.rows(), 0);
    std::vector<double> fractions(amounts.rows(), 0);
    detail::for_each_row(amounts, job, [&](Index row, std::span<const double> values) {
      for (const double value : values) {
        if (value <= 0) continue;
        least[row] = std::min(least[row], value);
        ++positives[row];
        fractions[row] += value - std::floor(value);
      }
    });
    const Ranks& ranks = job.ranks();
    if (ranks.all(least_of(positives) == static_cast<double>(amounts.cols()))) return 0;
    const double added = ranks.all(sum_of(fractions) == 0) ? 1 : ranks.least(least_of(least)) / 2;
    job.note(text("zero has no logarithm, so clr adds ", added, " to every value"));
    return added;
  }

  static AffineMap principal_components(const Input& input, Index count, const Job& job) {
    const Index rows = job.ranks().sum(input.rows());
    const Index most = std::min(rows - 1, input.data.cols());
    if (count < 1 || count > most) refuse("the step pca has ", count, " components; this input has 1 to ", most);
    const ColumnMoments moments = checked_moments({.data = input.data}, job);
    const Centering centering = Centering::uniform(moments);
    const std::vector<double> variances = centering.variances(moments);
    const Eigenpairs axes = leading_axes(Centered(input.data, centering, job), variances, count, job);
    AffineMap map = principal_map(centering, variances, axes, count, rows, job);
    scale(map.matrix, 1 / centering.factors.front());
    return map;
  }

  static void center_logarithms(Index row, std::span<double> values, double added) {
    for (double& value : values) value = std::log(value + added);
    const double mean = sum_of(values) / static_cast<double>(values.size());
    if (std::isinf(mean)) {
      refuse_row(row, " (counting from 1) has a zero, and clr has no pseudocount since no training row had");
    }
    for (double& value : values) value -= mean;
  }

  void apply(std::size_t place, Input& input, const Job& job) const {
    const Kind kind = steps_[place].kind;
    if (components_ && kind == Kind::pca) {
      Array<double> scores = (*components_)({.data = input.data}, job);
      input.data = input.data.came_as_floats() ? Data(Array<float>(scores.view())) : Data(std::move(scores));
      input.column_names.clear();
      return;
    }
    const std::string user = text("the step ", name_of(steps_[place]));
    detail::check_amounts(input, user, job);
    const bool needs_totals = kind == Kind::total || kind == Kind::clr;
    const std::vector<double> totals = needs_totals ? detail::row_totals(input.data, job) : std::vector<double>();
    detail::check_no_empty_row(totals, user);
    input.data =
        detail::with_changed_rows(input.data, kind == Kind::clr, job, [&](Index row, std::span<double> values) {
          if (kind == Kind::clr) return center_logarithms(row, values, numbers_[place]);
          if (kind == Kind::total) return scale(as_column(values), numbers_[place] / totals[row]);
          for (double& value : values)
            value = value == 0 ? 0 : kind == Kind::sqrt ? std::sqrt(value) : std::log1p(value);
        });
  }

  std::vector<PreparationStep> steps_;
  std::vector<double> numbers_;  // Of each step: the median total, or the pseudocount.
  std::optional<AffineMap> components_;
  Index width_ = 0;
};

}  // namespace eigenweave
