#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <eigenweave/graph/edge_rules.hpp>
#include <eigenweave/graph/weight_rules.hpp>

namespace eigenweave {

/// What a model file cannot hold, and so loading needs again: the user's own code and objects.
struct OwnRules {
  std::function<Neighbors(const Finder&)> edges = {};  ///< The edge rule that was the method's `graph`.
  std::function<double(const Edge&)> weights = {};     ///< The weight rule that was the method's `kernel`.
  RowDistance metric = {};                             ///< The function that `measured` was given.
  Input objects = {};                                  ///< The training items, as `objects(items, distance)`.
  std::vector<RowDistance> kernels = {};               ///< What `under_kernel` was given, by view.
};

namespace detail {

template <class Rule>
const Rule& given_again(const Rule& rule, std::string_view kind) {
  if (!rule) refuse("the model was fitted with your own ", kind, "; give it again when you load the model in C++");
  return rule;
}

inline Samples restore_samples(const Archive& archive, const OwnRules& own) {
  if (archive.text("space") == "own metric") {
    return Samples::restore_own(archive, {.data = archive.data("features"),
                                          .metric = Metric::custom,
                                          .row_distance = given_again(own.metric, "metric")});
  }
  if (archive.text("space") != "objects") return Samples::restore(archive);
  given_again(own.objects.objects.distance, "objects and distance");
  return Samples::restore_own(archive, own.objects);
}

}  // namespace detail
}  // namespace eigenweave
