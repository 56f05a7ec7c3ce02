#pragma once

#include <string_view>

#include <eigenweave/model/model.hpp>
#include <eigenweave/model/projection.hpp>

namespace eigenweave {

/// Principal component analysis: the orthonormal directions of largest variance. The eigenvalues are the sums of
/// squares along the axes. A few axes of a large matrix are found without forming its covariance.
struct Pca {
  static constexpr std::string_view name = "pca";

  Index dimensions = 2;
  bool standardize = false;  ///< Set it when the columns are in unlike units.
};

template <SampleSet T>
Model<ResultScalar<T>> fit(const Pca& method, const T& samples, const Context& context = {}) {
  Job job(context);
  job.report().method = Pca::name;
  return Model<ResultScalar<T>>(
      fit_principal_components(as_input(samples), method.dimensions, job, method.standardize));
}

}  // namespace eigenweave
