#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <eigenweave/graph/class_forms.hpp>
#include <eigenweave/linear/quotient.hpp>

namespace eigenweave {

namespace detail {

/// The largest sums of a_i' C_ij a_j, with each view's a_i' Q_i a_i, or else its |a_i|^2, at 1 on average. For two
/// views that is one SVD. Only positive values are kept.
inline Eigenpairs largest_cross_terms(const JointForm& form, bool unit_norm, Index count, const Job& job) {
  const auto constraint = [&](const Form& block) { return unit_norm ? ConstView{} : block.matrix.view(); };
  if (form.views() == 2) {
    return solve(CrossProduct{form.cross().matrix, constraint(form.own(0)), constraint(form.own(1))},
                 {count, End::largest}, job);
  }
  const Form own = form.without_cross_terms().stacked();
  for (Index i = 0; i < form.views(); ++i) count = std::min(count, form.own(i).size());
  Eigenpairs pairs = solve(DensePencil{(own - form.stacked()).matrix, constraint(own)}, {count, End::largest}, job);
  drop_below(1e-7, pairs.values);
  pairs.vectors = Array<double>(pairs.vectors.view().middle_cols(0, std::ssize(pairs.values)));
  scale(pairs.vectors, std::sqrt(static_cast<double>(form.views())));
  return pairs;
}

}  // namespace detail

/// The training data as a cross-view method sees it: the features of each view, and the builders of the graphs between
/// and within them. A graph is returned as its form. Between the views it is the sum over every two of them. Classes
/// are numbered alike in all views. Cheap to copy, and for one thread.
class Views {
 public:
  /// Takes over the prepared views. `pooled` holds the rows of all, in their order, if they share their axes, and
  /// `lifted` says whether any has kernel features.
  Views(std::vector<Features> views, std::optional<Features> pooled, bool paired, bool lifted)
      : state_(std::make_shared<State>(State{std::move(views), std::move(pooled), paired, lifted})) {}

  /// How many views there are.
  Index count() const { return std::ssize(state_->views); }
  /// The features of one view, from 0.
  const Features& operator[](Index view) const { return state_->views[view]; }
  /// The threads and the report of the fit.
  Job& job() const { return (*this)[0].job(); }

  /// Whether row i shows the same thing in every view.
  bool paired() const { return state_->paired; }

  /// Whether any view was replaced by kernel features.
  bool has_kernel() const { return state_->lifted; }

  /// All views' rows about one mean. Refuses unless the views share their axes.
  const Features& pooled() const {
    if (!state_->pooled) refuse(job().method(), " uses the pooled views, so its traits must ask for a shared basis");
    return *state_->pooled;
  }

  /// The weight of `differences`, which `minimize` and `correlate` add to their objective.
  double coupling() const { return coupling_; }
  /// The same views with another weight on differences().
  Views with_coupling(double coupling) const {
    Views coupled = *this;
    coupled.coupling_ = coupling;
    return coupled;
  }

  /// The same views with a ridge for each, which stands in for the method's one.
  Views with_ridges(std::vector<double> ridges) const {
    Views ridged = *this;
    ridged.ridges_ = std::move(ridges);
    return ridged;
  }

  /// Whether each view has a ridge of its own.
  bool has_ridges() const { return !ridges_.empty(); }
  /// A view's own ridge, or else the method's.
  double ridge_of(Index view, double of_method) const { return has_ridges() ? ridges_[view] : of_method; }

  /// The form with each view's block ridged by that share of its mean diagonal.
  JointForm ridged(JointForm form, double of_method) const {
    for (Index i = 0; i < count(); ++i) form.own(i) = form.own(i).ridged(ridge_of(i, of_method));
    return form;
  }

  /// Other rows of the same views under the same options, such as those of `Features::select`.
  Views with_features(std::vector<Features> features) const {
    Views other = *this;
    other.state_ = std::make_shared<State>(State{std::move(features), {}, paired(), has_kernel()});
    return other;
  }

  /// X_i' X_j times directions of the view j, for paired views. A few directions do not need X_i' X_j itself.
  Array<double> products_times(Index i, Index j, ConstView directions) const {
    if (!state_->products.value && 4 * directions.cols < (*this)[j].cols()) {
      return (*this)[i].transposed_times((*this)[j].times(directions));
    }
    const ConstView products = matched_products().cross(std::min(i, j), std::max(i, j)).matrix;
    return product(i < j ? products : products.transposed(), directions, job());
  }

  /// One view's rows of a matrix of stacked directions.
  template <class T>
  View<T> part_of(View<T> stacked, Index view) const {
    Index first = 0;
    for (Index i = 0; i < view; ++i) first += (*this)[i].cols();
    return stacked.middle_rows(first, (*this)[view].cols());
  }

  /// How many rows the largest view has.
  Index most_rows() const {
    return fold(Index{0}, [](Index most, const Features& x) { return std::max(most, x.rows()); });
  }
  /// How many columns the narrowest view has.
  Index fewest_cols() const {
    return fold(every_axis, [](Index least, const Features& x) { return std::min(least, x.cols()); });
  }
  /// The columns of all views together, which is the length of a stacked direction.
  Index total_cols() const {
    return fold(Index{0}, [](Index sum, const Features& x) { return sum + x.cols(); });
  }

  /// How many classes have rows in more than one view.
  Index shared_classes() const {
    std::vector<Labels> labels;
    for (const Features& view : state_->views) labels.push_back(view.labels());
    return count_shared_classes(labels);
  }

  /// How many pairs of rows from different views are of one class, and how many are not.
  ClassSplit<double> class_edges() const {
    ClassSplit<double> edges{0, 0};
    for_each_pair(count(), [&](Index i, Index j) {
      const double same = dot((*this)[i].class_sizes(), (*this)[j].class_sizes());
      edges = {edges.same + same, edges.other + static_cast<double>((*this)[i].rows() * (*this)[j].rows()) - same};
    });
    return edges;
  }

  // Graphs from rules. A weight rule's open width is the root mean square distance.

  /// The form of the graph that the rules build between the views, in the space of guided(). A weight rule's open width
  /// is the root mean square distance.
  template <EdgeRule Edges, WeightRule Weights>
  JointForm between(const Edges& edges, const Weights& weights) const {
    return over_pairs([&](Index i, Index j) {
      return edge_form((*this)[i].scores(), ends(i, j).graph(edges, weights, job()), (*this)[j].scores(), job());
    });
  }

  /// The forms of the graph of between(), split by class. See class_forms() for `partners`.
  template <EdgeRule Edges, WeightRule Weights>
  ClassSplit<JointForm> between_by_class(const Edges& edges, const Weights& weights,
                                         std::optional<Index> partners = {}) const {
    if constexpr (std::is_same_v<Edges, EveryPair> && std::is_same_v<Weights, BinaryWeight>) {
      return {same_class(), other_class()};
    } else {
      ClassSplit<JointForm> sum{zero(), zero()};
      for_each_pair(count(), [&](Index i, Index j) {
        const ClassSplit<JointForm> pair = class_forms(ends(i, j), edges, weights, partners, job());
        sum.same.add_between(i, j, pair.same);
        sum.other.add_between(i, j, pair.other);
      });
      return sum;
    }
  }

  /// The forms of the graphs that the rules build within each view, split by class.
  template <EdgeRule Edges, WeightRule Weights>
  ClassSplit<JointForm> within_by_class(const Edges& edges, const Weights& weights,
                                        std::optional<Index> partners = {}) const {
    ClassSplit<JointForm> sum{zero(), zero()};
    for (Index i = 0; i < count(); ++i) {
      const ClassSplit<JointForm> own = class_forms((*this)[i].ends(), edges, weights, partners, job());
      sum.same.own(i) = own.same.tied();
      sum.other.own(i) = own.other.tied();
    }
    return sum;
  }

  /// The sum of one form in each view's own direction, which `form_of(features)` gives.
  JointForm in_each(FunctionRef<Form(const Features&)> form_of) const {
    std::vector<Form> own;
    for (const Features& view : state_->views) own.push_back(form_of(view));
    return JointForm(std::move(own));
  }

  // Graphs in closed form, in time linear in the rows.

  /// The form of the graph that joins each row to its partners. Throws InvalidInput unless the views are paired.
  JointForm pairs() const {
    if (!paired()) refuse(job().method(), " uses pairs, and the views are not paired");
    return matched_products().with_own_terms_of(static_cast<double>(count() - 1) * scatters());
  }

  /// The form of the graph that joins all rows of a class across the views, with Ends::class_weights().
  const JointForm& same_class() const {
    return state_->same_class.get([&] { return within_classes(true); });
  }

  /// The form of the graph that joins all rows of different classes across the views.
  JointForm other_class() const {
    const Index rows = fold(Index{0}, [](Index sum, const Features& x) { return sum + x.rows(); });
    return in_each([&](const Features& x) { return static_cast<double>(rows - x.rows()) * x.scatter(); }) -
           within_classes(false);
  }

  /// The cross terms of `pairs` if the rows are paired, and otherwise of `same_class`. Its own terms mean nothing.
  const JointForm& matched_products() const {
    if (!paired()) return same_class();
    return state_->products.get([&] {
      JointForm form = zero();
      for_each_pair(count(), [&](Index i, Index j) { form.cross(i, j) = (*this)[i].scatter_with((*this)[j]); });
      return form;
    });
  }

  // Scale constraints.

  /// The sum of a_i' X_i' X_i a_i.
  JointForm scatters() const {
    return in_each([](const Features& x) { return x.scatter(); });
  }

  /// The sum of |a_i|^2.
  JointForm norms() const {
    return in_each([](const Features& x) { return Form::identity(x.cols()); });
  }

  /// The sum of |a_i - a_j|^2, for views that share their axes.
  JointForm differences() const {
    const Form identity = Form::identity((*this)[0].cols());
    return over_pairs([&](Index /*i*/, Index /*j*/) { return JointForm(identity, identity, identity); });
  }

  /// A view's rows in the guide's space, where distances between views can be measured: up to 40 leading PLS
  /// coordinates, with a mean squared row norm of 1.
  ConstView guided(Index view) const {
    return state_->guide.get([&] { return make_guide(); })[view];
  }

  /// The rows of the views i and j as the ends of a graph, with distances in the space of guided().
  Ends ends(Index i, Index j) const {
    const auto end = [&](Index k) -> LabelledPoints {
      return {guided(k), (*this)[k].scores(), (*this)[k].labels().class_of_row()};
    };
    return {end(i), end(j)};
  }

 protected:
  /// The form that is 0 for all directions, with a block for each view.
  JointForm zero() const {
    return in_each([](const Features& x) { return Form::zero(x.cols(), x.cols()); });
  }

 private:
  template <class T>
  struct Cached {
    std::optional<T> value;

    const T& get(FunctionRef<T()> make) { return value ? *value : value.emplace(make()); }
  };

  struct State {
    std::vector<Features> views;
    std::optional<Features> pooled;
    bool paired;
    bool lifted;
    Cached<JointForm> same_class = {};
    Cached<JointForm> products = {};
    Cached<std::vector<Array<double>>> guide = {};
  };

  Index fold(Index first, Index (*next)(Index, const Features&)) const {
    return std::accumulate(state_->views.begin(), state_->views.end(), first, next);
  }

  JointForm over_pairs(FunctionRef<JointForm(Index, Index)> form_of) const {
    JointForm sum = zero();
    for_each_pair(count(), [&](Index i, Index j) { sum.add_between(i, j, form_of(i, j)); });
    return sum;
  }

  JointForm within_classes(bool weighted) const {
    return over_pairs([&](Index i, Index j) -> JointForm {
      const Features& a = (*this)[i];
      const Features& b = (*this)[j];
      std::vector<double> weights = Ends::class_weights(a.class_sizes(), b.class_sizes());
      if (!weighted) weights.assign(weights.size(), 1);
      Array<double> sums(a.class_sums());
      scale_rows(sums, weights);
      return {by_partners(a, b, weights),
              by_partners(b, a, weights),
              {product(sums.view().transposed(), b.class_sums(), job())}};
    });
  }

  // The scatter of a view whose rows each have an edge to every row of their class in the other.
  static Form by_partners(const Features& view, const Features& other, std::span<const double> weights) {
    std::vector<double> partners = other.class_sizes();
    scale_rows(as_column(partners), weights);
    const Array<double> degrees = select_rows(as_column(partners), view.labels().class_of_row());
    const Ranks& ranks = view.job().ranks();
    const double least = ranks.least(least_of(degrees.values()));
    if (least > (1 - 1e-14) * ranks.largest(detail::largest_magnitude(degrees))) return least * view.scatter();
    return {ranks.sum(weighted_scatter(view.scores(), degrees.values(), view.job()).matrix)};
  }

  std::vector<Array<double>> make_guide() const {
    for (const Features& view : state_->views) view.scores();  // Needed below, and they make the products cheaper.
    const Eigenpairs pls = detail::largest_cross_terms(matched_products(), true, 40, job());
    const double rounding = 1e-13 * (paired() ? (*this)[0].scatter() : same_class().own(0)).mean_diagonal();
    const Index axes = std::count_if(pls.values.begin(), pls.values.end(), [&](double x) { return x > rounding; });
    if (axes == 0) refuse("the views are uncorrelated, so they share no direction; check their rows and labels");
    std::vector<Array<double>> guide;
    for (Index i = 0; i < count(); ++i) {
      Array<double>& placed =
          guide.emplace_back(product((*this)[i].scores(), part_of(pls.vectors.view(), i).middle_cols(0, axes), job()));
      scale(placed, std::sqrt(static_cast<double>(placed.rows()) / dot(placed.values(), placed.values())));
    }
    return guide;
  }

  std::shared_ptr<State> state_;
  double coupling_ = 0;
  std::vector<double> ridges_;
};

}  // namespace eigenweave
