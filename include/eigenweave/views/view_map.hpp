#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <eigenweave/stages/mapping.hpp>
#include <eigenweave/views/landmark_kernel.hpp>

namespace eigenweave {

/// Takes one view's samples to the common space, and from there to other views.
class ViewMap final : public Mapping {
 public:
  /// Takes over one view's map. `linear` takes the kernel's rows if there is a kernel, and otherwise the features.
  ViewMap(std::shared_ptr<const LandmarkKernel> kernel, AffineMap linear)
      : kernel_(std::move(kernel)), linear_(std::move(linear)) {}

  /// Sets how to estimate another view's columns: a row of coefficients for each axis, and then their means.
  void set_regression(Index target, Array<double> coefficients) { regressions_[target] = std::move(coefficients); }

  Index axes() const override { return linear_.matrix.cols(); }

  void sign_axes(std::span<const double> signs) override {
    linear_.sign_axes(signs);
    for (auto& [target, coefficients] : regressions_) scale_rows(coefficients.view().middle_rows(0, axes()), signs);
  }

  void save(Archive& archive) const override {
    archive.put_part("linear", linear_.save());
    if (kernel_) kernel_->save(archive);
    std::vector<Index> targets;
    for (const auto& [target, coefficients] : regressions_) {
      targets.push_back(target);
      archive.put(text("regressions/", target), share(coefficients));
    }
    archive.put_list("targets", targets);
  }

  /// The mapping that save() wrote. `own` is the user's kernel, if the view had one.
  static std::shared_ptr<Mapping> restore(const Archive& archive, const RowDistance& own) {
    const auto map =
        std::make_shared<ViewMap>(detail::restore_kernel(archive, own), AffineMap::restore(archive.part("linear")));
    Archive::expect(!map->kernel_ || map->kernel_->landmarks() == map->linear_.matrix.rows(), "landmarks");
    for (const Index target : archive.has("targets") ? archive.list<Index>("targets") : std::vector<Index>()) {
      map->set_regression(target,
                          Array<double>(archive.matrix<double>(text("regressions/", target), map->axes() + 1).view));
    }
    return map;
  }

 private:
  Index width() const override { return kernel_ ? kernel_->width() : linear_.matrix.rows(); }
  const AffineMap* affine_map() const override { return kernel_ ? nullptr : &linear_; }

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    if (!kernel_) return linear_(samples, job);
    check_euclidean_features(samples, "this model");
    check_width(samples, width());
    check_finite(samples, job);
    constexpr Index step = 4096;
    Array<double> mapped(samples.rows(), axes());
    const std::vector<Vertex> rows = all_rows(samples.rows());
    for (Index top = 0; top < samples.rows(); top += step) {
      const Data part = samples.data.select(std::span(rows).subspan(top, std::min(step, samples.rows() - top)), job);
      copy(linear_({.data = (*kernel_)(part, job)}, job).view(), mapped.view().middle_rows(top, part.rows()));
    }
    return mapped;
  }

  Array<double> predicted_from(ConstView coordinates, Index target, const Job& job) const override {
    if (regressions_.empty()) {
      refuse(
          "this model cannot predict a view: its training rows were not paired, its method is a baseline with one map, "
          "or it is of format version 1");
    }
    if (!regressions_.contains(target)) refuse("the view to predict must be another of the model's views");
    const Array<double>& coefficients = regressions_.at(target);
    Array<double> predicted(repeated(coefficients.row(axes()), coordinates.rows));
    multiply_add(1.0, coordinates, coefficients.view().middle_rows(0, axes()), predicted, job);
    if (!all_finite(predicted)) refuse("the prediction overflows; bring the views to nearer units");
    return predicted;
  }

  std::shared_ptr<const LandmarkKernel> kernel_;
  AffineMap linear_;
  std::map<Index, Array<double>> regressions_;
};

}  // namespace eigenweave
