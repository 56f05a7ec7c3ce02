#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <eigenweave/views/directions.hpp>

// Pairs of directions with few columns each, by alternating between two views (Witten, Tibshirani and Hastie, 2009).

namespace eigenweave {

/// What a sparse method makes of the columns with the largest products with the other view's variate.
enum class SparseWeights {
  shrunk,     ///< Those products less the largest one left out, with norm 1: the most covariance.
  regressed,  ///< That variate's ridge regression on them, with ridged variance 1: the most correlation.
};

namespace detail {

/// Weights a, and M a for the metric M in which they have length 1.
struct SparseDirection {
  Array<double> weights;
  Array<double> dual;
};

/// One view's side of the alternation.
class SparseSide {
 public:
  SparseSide(const Features& view, Index keep, SparseWeights kind, double ridge)
      : view_(view),
        keep_(keep),
        kind_(kind),
        ridge_(ridge * static_cast<double>(view.rows()) / static_cast<double>(view.cols())) {}

  /// The best direction for these products of the columns. It is zero if they are.
  SparseDirection direction_for(const Array<double>& products) {
    std::vector<double> less_sizes;
    for (const double value : products.values()) less_sizes.push_back(-std::abs(value));
    std::vector<Vertex> chosen = least_first(less_sizes, std::min(keep_ + 1, view_.cols()));
    double left_out = keep_ < view_.cols() ? -less_sizes[chosen.back()] : 0;
    if (left_out >= -less_sizes[chosen.front()]) left_out = 0;  // Equal columns would all shrink to nothing.
    chosen.resize(keep_);
    std::sort(chosen.begin(), chosen.end());
    Array<double> own = select_rows(products.view(), chosen);
    if (kind_ == SparseWeights::regressed) {
      regress(chosen, own);
    } else {
      for (double& value : own.values()) value -= std::copysign(left_out, value);
    }

    SparseDirection found{Array<double>(view_.cols(), 1, 0), {}};
    for (Index k = 0; k < keep_; ++k) found.weights(chosen[k], 0) = own(k, 0);
    found.dual = kind_ == SparseWeights::shrunk ? found.weights : view_.scatter_times(found.weights);
    if (kind_ == SparseWeights::regressed) add_scaled(ridge_, found.weights, found.dual);
    const double square = dot(found.weights.values(), found.dual.values());
    for (Array<double>* part : {&found.weights, &found.dual}) scale(*part, square > 0 ? 1 / std::sqrt(square) : 0);
    return found;
  }

 private:
  // The chosen columns soon stay the same, so their factor is kept.
  void regress(const std::vector<Vertex>& chosen, Array<double>& products) {
    const Job& job = view_.job();
    if (chosen != factored_) {
      const Form scatter{gram(select_columns(view_.scores(), chosen), job)};
      std::optional<Array<double>> root = definite_factor((scatter + ridge_ * Form::identity(keep_)).matrix, job);
      if (!root) refuse("the chosen columns are collinear; raise ridge, or keep fewer");
      root_ = std::move(*root);
      factored_ = chosen;
    }
    solve_triangular(root_, Triangle::upper_transposed, products, job);
    solve_triangular(root_, Triangle::upper, products, job);
  }

  const Features& view_;
  Index keep_;
  SparseWeights kind_;
  double ridge_;
  std::vector<Vertex> factored_;
  Array<double> root_;
};

struct SparsePair {
  std::array<SparseDirection, 2> sides = {};
  double value = 0;
};

/// X_i' X_j b, less what the earlier pairs explain of it.
inline Array<double> deflated_products(const Views& views, Index i, ConstView other,
                                       std::span<const SparsePair> earlier) {
  Array<double> products = views.products_times(i, 1 - i, other);
  for (const SparsePair& pair : earlier) {
    const double along = column_dots(pair.sides.at(1 - i).dual, other, views.job()).front();
    add_scaled(-pair.value * along, pair.sides.at(i).dual, products);
  }
  return products;
}

inline SparsePair next_sparse_pair(const Views& views, std::span<SparseSide> sides,
                                   std::span<const SparsePair> earlier) {
  SparsePair pair;
  // The start is near the leading pair without any choice of columns.
  Array<double>& start = pair.sides[1].weights = Array<double>(views[1].cols(), 1);
  fill_at_random(start, earlier.size(), views.job());
  for (int step = 0; step < 20; ++step) {
    start = deflated_products(views, 1, deflated_products(views, 0, start, earlier), earlier);
    normalize(start.values());
  }
  SparsePair best;  // The choice of columns can go round in a cycle.
  for (int step = 0, idle = 0; step < 1000 && idle < 5; ++step) {
    for (const Index i : {0, 1}) {
      const Array<double> products = deflated_products(views, i, pair.sides.at(1 - i).weights, earlier);
      pair.sides.at(i) = sides[i].direction_for(products);
      pair.value = dot(products.values(), pair.sides.at(i).weights.values());
    }
    idle = pair.value > (1 + 1e-12) * best.value ? 0 : idle + 1;
    if (pair.value >= best.value) best = pair;
  }
  return best;
}

}  // namespace detail

/// Up to `count` pairs, each from what the earlier ones leave of X' Y. An axis has `keep[i]` columns of view i: one
/// number serves both views, and by default it is the root of a view's columns. The views must keep their columns.
inline Directions sparse_directions(const TwoViews& views, Index count, std::span<const Index> keep, SparseWeights kind,
                                    double ridge = 0) {
  if (keep.size() > 2) refuse("keep has ", keep.size(), " numbers; give one, or one for each of the two views");
  check_not_negative("ridge", ridge);
  views.job().stage("sparse directions");
  std::vector<detail::SparseSide> sides;
  std::string kept;
  for (const Index i : {0, 1}) {
    const Index cols = views[i].cols();
    const Index own = keep.empty() ? static_cast<Index>(std::ceil(std::sqrt(cols)))
                      : i == 0     ? keep.front()
                                   : keep.back();
    if (own < 1) refuse("keep is ", own, "; give at least 1");
    sides.emplace_back(views[i], std::min(own, cols), kind, views.ridge_of(i, ridge));
    kept += text(i == 0 ? "" : " and ", std::min(own, cols));
  }
  views.job().chose("columns of an axis", kept);

  std::vector<detail::SparsePair> pairs;
  while (std::ssize(pairs) < std::min(count, views.fewest_cols())) {
    detail::SparsePair pair = detail::next_sparse_pair(views, sides, pairs);
    if (!(pair.value > (pairs.empty() ? 0 : 1e-7 * pairs.front().value))) break;
    pairs.push_back(std::move(pair));
  }
  std::stable_sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return a.value > b.value; });
  Directions found{{}, Array<double>(views.total_cols(), std::ssize(pairs)), {"alternation"}, End::largest};
  for (const detail::SparsePair& pair : pairs) {
    copy(stack_rows(pair.sides[0].weights, pair.sides[1].weights).view(),
         found.vectors.view().middle_cols(std::ssize(found.values), 1));
    found.values.push_back(pair.value);
  }
  return found;
}

}  // namespace eigenweave
