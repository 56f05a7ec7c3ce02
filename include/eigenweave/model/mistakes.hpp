#pragma once

#include <tuple>

#include <eigenweave/model/model.hpp>

namespace eigenweave {

class TwoViews;

namespace detail {

enum class Mistake { samples, labels, one_view, two_views, directions, method };

template <class Method, class First = void*, class... Rest>
constexpr Mistake mistake_in() {
  constexpr bool is_const = requires(const Method& method, const TwoViews& data) { method.directions(data); };
  constexpr bool has_directions = requires(Method & method, const TwoViews& data) { method.directions(data); };
  constexpr bool is_cross_view = has_directions || requires { Method::validation; };
  constexpr int more_sets = (0 + ... + (SampleSet<Rest> ? 1 : 0));
  constexpr int contexts = (0 + ... + (std::is_same_v<Rest, Context> ? 1 : 0));
  if (has_directions && !is_const) return Mistake::directions;
  if (!SampleSet<First>) return Mistake::samples;
  if (more_sets + contexts < static_cast<int>(sizeof...(Rest))) return Mistake::labels;
  if (is_cross_view) return more_sets == 1 ? Mistake::method : Mistake::two_views;
  return more_sets > 0 ? Mistake::one_view : Mistake::method;
}

}  // namespace detail

/// Stops the compilation with a message that names the mistake. It is chosen only when no other `fit` applies.
template <class Method, class... Arguments>
Model<> fit(const Method& /*method*/, const Arguments&... /*arguments*/) {
  using detail::Mistake;
  constexpr Mistake mistake = detail::mistake_in<Method, Arguments...>();
  static_assert(mistake != Mistake::samples,
                "give the samples as an Eigen matrix, a vector of rows, or shaped(values, rows, columns)");
  static_assert(mistake != Mistake::labels, "labels go with their samples: labelled(samples, labels)");
  static_assert(mistake != Mistake::one_view, "this method takes one view; for labels write labelled(samples, labels)");
  static_assert(mistake != Mistake::two_views,
                "this method takes two views, fit(method, query, reference), or views(a, b, c)");
  static_assert(mistake != Mistake::directions, "a method's `directions` must be const or static");
  static_assert(mistake != Mistake::method, "this is not a method; docs/extending.md lists the members that one needs");
  throw Error("unreachable");
}

}  // namespace eigenweave
