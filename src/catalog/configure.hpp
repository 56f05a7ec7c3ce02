#pragma once

#include <eigenweave/eigenweave.hpp>

#include "catalog/methods.hpp"
#include "catalog/neighborhood.hpp"

// Each member of a method is set from the option of its name. What a method has is detected, so a new one needs no
// code.

namespace eigenweave::catalog {

void take_graph_options(auto& method, MethodOptions& options) {
  if constexpr (requires { method.penalty_neighbors; }) options.take("--penalty-neighbors", method.penalty_neighbors);
  if constexpr (requires { method.partners; }) options.take("--partners", method.partners);
  if constexpr (requires { method.neighbors; }) {
    options.take("--neighbors", method.neighbors);
  } else if constexpr (requires { method.graph.neighbors; }) {
    take_neighborhood(method.graph, options);
  }
  if constexpr (requires {
                  method.kernel.width;
                  method.pieces;
                })
    options.take("--width", method.kernel.width);
  if constexpr (requires { method.axes = Axes::leading; }) {
    options.take("--axes", method.axes, {{"leading", Axes::leading}, {"independent", Axes::independent}});
  }
  if constexpr (requires { method.pieces; }) {
    options.take("--pieces", method.pieces,
                 {{"auto", Pieces::automatic},
                  {"bridge", Pieces::bridge},
                  {"separate", Pieces::separate},
                  {"error", Pieces::error}});
  }
  if constexpr (requires { method.landmarks; }) options.take("--landmarks", method.landmarks, {{"all", all_landmarks}});
  if constexpr (requires { method.width; }) options.take("--width", method.width);
  if constexpr (requires { method.root; }) options.take("--root", method.root);
  if constexpr (requires { method.clusters; }) options.take("--clusters", method.clusters);
}

void take_ridge(auto& method, MethodOptions& options) {
  if constexpr (requires { method.views; }) {
    const std::string word = options.peek("--ridge");
    if (word == "auto") return options.take("--ridge", method.views.choose_ridges, {{"auto", true}});
    if (word.find(',') != std::string::npos) return options.take_list("--ridge", method.views.ridges);
  }
  options.take("--ridge", method.ridge);
}

void take_problem_options(auto& method, MethodOptions& options) {
  if constexpr (requires { method.time; }) options.take("--time", method.time);
  if constexpr (requires { method.alpha; }) options.take("--alpha", method.alpha);
  if constexpr (requires { method.beta; }) options.take("--beta", method.beta);
  if constexpr (requires { method.energy; }) options.take("--energy", method.energy);
  if constexpr (requires { method.ridge; }) take_ridge(method, options);
  if constexpr (requires { method.keep; }) options.take_list("--keep", method.keep);
  if constexpr (requires { method.starts; }) options.take("--starts", method.starts);
  if constexpr (requires { method.correction; }) {
    options.take("--correction", method.correction,
                 {{"none", Correction::none}, {"lingoes", Correction::lingoes}, {"cailliez", Correction::cailliez}});
  }
  if constexpr (requires { method.standardize; }) options.take_switch("--standardize", method.standardize);
  if constexpr (requires { method.scaling; }) {
    options.take("--scaling", method.scaling,
                 {{"ridged", Scaling::ridged},
                  {"correlation", Scaling::correlation},
                  {"constraint", Scaling::constraint},
                  {"unit-variance", Scaling::unit_variance},
                  {"unit-norm", Scaling::unit_norm}});
  }
  if constexpr (requires { method.constraint; }) {
    options.take("--constraint", method.constraint,
                 {{"variance", CdfeConstraint::variance}, {"unit-norm", CdfeConstraint::unit_norm}});
  }
}

void take_view_options(auto& method, MethodOptions& options) {
  if constexpr (requires { method.paired; }) options.take_switch("--paired", method.paired);
  if constexpr (requires { method.views; }) {
    options.take_switch("--paired", method.views.paired);
    options.take("--features", method.views.kernel, {{"linear", false}, {"kernel", true}});
    options.take("--landmarks", method.views.landmarks);
    options.take("--width", method.views.width);
    options.take("--coupling", method.views.coupling);
    options.take("--folds", method.views.folds);
    options.take("--permutations", method.views.permutations);
  }
  if constexpr (requires { method.validation; }) {
    options.take("--folds", method.validation.folds);
    options.take("--select-by", method.validation.measure,
                 {{"reciprocal-rank", Measure::reciprocal_rank},
                  {"rank-1", Measure::rank1},
                  {"map", Measure::mean_average_precision}});
    options.take("--hold-out", method.validation.hold_out,
                 {{"auto", HoldOut::automatic}, {"classes", HoldOut::classes}, {"rows", HoldOut::rows}});
  }
}

template <class Method>
constexpr bool is_supervised = requires {
  requires Method::traits.labels;
};

template <class Method>
Method with_options(MethodOptions& options) {
  Method method;
  options.take("--dimensions", method.dimensions);
  take_graph_options(method, options);
  take_problem_options(method, options);
  take_view_options(method, options);
  if constexpr (requires { method.weights.data; }) method.weights.data = options.take_matrix("--pair-weights");
  return method;
}

template <class Method>
Fit configured(MethodOptions& options) {
  const auto run = [method = with_options<Method>(options)](std::span<const Input> views, const Context& context) {
    return fit_views(method, views, context);
  };
  return {run, is_supervised<Method> || OfSeveralViews<Method>, StressMethod<Method>};
}

template <class Method>
NamedMethod named(std::string_view name = Method::name) {
  return {std::string(name), configured<Method>};
}

}  // namespace eigenweave::catalog
