#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Canonical correlation analysis of paired rows. By default it is the textbook method: it ignores the units of every
/// column, the variates have variance 1, and the eigenvalues are the canonical correlations.
struct Cca {
  static constexpr std::string_view name = "cca";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs, .energy = 1, .standardize_at_full_energy = true};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< By default none, unless there are too few rows or a kernel.
  Scaling scaling = Scaling::unit_variance;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    // Two spans that fill the space of centred columns must meet, whatever the data.
    const Index ranks = data.total_cols();
    const bool overfits = ranks >= data.most_rows() - 1;
    const double share = ridge.value_or(overfits || views.kernel ? default_ridge : 0);
    if (overfits && (!ridge || share == 0)) {
      data.job().note(text("the views' ranks add up to ", ranks, " for ", data.most_rows(),
                           " rows, where plain cca finds correlations of 1 that mean nothing; the ridge is ", share));
    }
    data.job().chose("ridge", text(share));
    return correlate(data, data.pairs(), share);
  }
};

}  // namespace eigenweave
