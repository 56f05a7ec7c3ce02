#pragma once

#include <optional>

#include <eigenweave/model/features.hpp>
#include <eigenweave/model/mapping.hpp>
#include <eigenweave/model/pencils.hpp>

namespace eigenweave {

/// The directions v in one view's features that make v' objective v / v' constraint v extreme.
struct Quotient {
  Form objective;
  Form constraint;
  End end = End::largest;  ///< At the largest end, only positive values give axes.
  Index most = every_axis;
  Scaling scaling = Scaling::constraint;  ///< `correlation` multiplies each direction by its eigenvalue.
};

/// At most `dimensions` scaled directions, one a column. Their eigenvalues go to the job's report.
Array<double> solve_quotient(const Features& features, const Quotient& quotient, Index dimensions);

/// What a linear method needs of its input.
struct LinearTraits {
  bool labels = false;
  bool distinct_rows = false;  ///< Copies of a row are left out of the fit, since they would fill its neighbourhood.
};

struct LinearSettings {
  LinearTraits traits = {};
  Index dimensions = 2;
  double energy = default_energy;
  std::optional<bool> standardize = {};
};

/// Prepares the features, solves the problem and finishes the job, whose report must name the method.
Fitted fit_linear(const Input& input, const LinearSettings& settings, FunctionRef<Quotient(const Features&)> problem,
                  Job& job);

/// The neighbourhood in the units of the features, checked, with `neighbors` as its default count.
Neighborhood neighborhood_in(const Features& features, Neighborhood graph, Index neighbors);

}  // namespace eigenweave
