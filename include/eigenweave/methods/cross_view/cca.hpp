#pragma once

#include <eigenweave/model/cross_view_fit.hpp>
#include <eigenweave/views/chance.hpp>

namespace eigenweave {

/// Canonical correlation analysis of paired rows. By default it is the textbook method: it ignores the units of every
/// column, the variates have variance 1, and the eigenvalues are the canonical correlations. Of m views it
/// maximises the sum of covariances under the sum of variances, and the eigenvalues are (lambda - 1) / (m - 1).
///
/// Of two views without a ridge it reports the figure "p_value", by Wilks's test.
struct Cca {
  static constexpr std::string_view name = "cca";  ///< What reports and the program call the method.
  /// The method needs paired rows, and by default keeps every component.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .is_textbook = true};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of each view's variance to keep; by default all.
  /// Added to each view's variances, as a share of their mean. By default none, or 0.1 with too few rows or a kernel.
  std::optional<double> ridge = {};
  Scaling scaling = Scaling::unit_variance;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};      ///< Whether to scale columns to variance 1; see resolved_standardize().
  ViewOptions views = {};                    ///< Pairing, kernel features, coupling and statistics.

  /// The `standardize` that the fit uses. With a kernel or an energy below 1 it is as given. Otherwise it is true by
  /// default with a ridge, and always without one, where it changes no variate.
  std::optional<bool> resolved_standardize() const {
    if (views.kernel || energy.value_or(1) < 1) return standardize;
    return ridge > 0 || views.choose_ridges || !views.ridges.empty() ? standardize.value_or(true) : true;
  }

  /// The directions of largest correlation over the pairs, with a note if they may be noise.
  Directions directions(const Views& data) const {
    if (data.has_ridges()) return correlate(data, data.pairs(), 0);
    // Two spans that fill the space of centred columns must meet, whatever the data.
    const Index rows = independent_pairs(data);
    const bool overfits = data.total_cols() >= rows - 1;
    const double share = ridge.value_or(overfits || data.has_kernel() ? default_ridge : 0);
    if (overfits && (!ridge || share == 0)) {
      data.job().note(text("the views' ranks add up to ", data.total_cols(), " for ", rows,
                           " distinct rows, where plain cca finds correlations of 1 that mean nothing; the ridge is ",
                           share));
    }
    data.job().chose("ridge", text(share));
    Directions found = correlate(data, data.pairs(), share);
    if (share > 0 || overfits || data.count() > 2 || data.coupling() > 0 || found.values.empty()) return found;
    std::vector<double> p_values = wilks_p_values(found.values, data[0].cols(), data[1].cols(), rows);
    p_values.resize(std::min(dimensions.value_or(every_axis), std::ssize(p_values)));
    data.job().chose("test", "Wilks");
    data.job().measured("p_value", p_values);
    if (const double chance = chance_correlation(data[0].cols(), data[1].cols(), rows);
        found.values[0] < chance || chance > 0.99) {
      data.job().note(text("unrelated views of this size can have a first correlation of ", chance,
                           ", so these may be noise; give more rows, fewer columns or a ridge"));
    }
    return found;
  }
};

}  // namespace eigenweave
