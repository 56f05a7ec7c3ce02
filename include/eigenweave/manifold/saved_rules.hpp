#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <eigenweave/graph/edge_rules.hpp>
#include <eigenweave/graph/weight_rules.hpp>
#include <eigenweave/input/archive.hpp>
#include <eigenweave/stages/own_rules.hpp>

// A model file names the library's rules with their options. Of a user's rule it can only say that there was one.

namespace eigenweave {

namespace detail {

template <EdgeRule Edges>
void save_edges(Archive& archive, const Edges& /*edges*/) {
  archive.put("edges", "own");
}

inline void save_edges(Archive& archive, const Neighborhood& edges) {
  if (edges.neighbors) archive.put_number("neighbors", static_cast<double>(*edges.neighbors));
  if (edges.radius) archive.put_number("radius", *edges.radius);
}

template <WeightRule Weights>
void save_weights(Archive& archive, const Weights& /*weights*/) {
  archive.put("weights", "own");
}

inline void save_weights(Archive& archive, const HeatKernel& weights) {
  archive.put("weights", "heat");
  if (weights.width) archive.put_number("width", *weights.width);
}

inline void save_weights(Archive& archive, const BinaryWeight& /*weights*/) { archive.put("weights", "binary"); }

/// Calls `use` with the rule, as its own type.
auto with_saved_edges(const Archive& archive, const OwnRules& own, const auto& use) {
  if (archive.has("edges")) return use(given_again(own.edges, "edge rule"));
  Neighborhood edges;
  if (archive.has("neighbors")) edges.neighbors = archive.count("neighbors", std::numeric_limits<Vertex>::max());
  if (archive.has("radius")) edges.radius = archive.number("radius");
  return use(edges);
}

auto with_saved_weights(const Archive& archive, const OwnRules& own, const auto& use) {
  const std::string& name = archive.text("weights");
  if (name == "own") return use(given_again(own.weights, "weight rule"));
  if (name == "binary") return use(BinaryWeight{});
  Archive::expect(name == "heat" || name == "given", "weights");
  return use(HeatKernel{archive.has("width") ? std::optional(archive.number("width")) : std::nullopt});
}

}  // namespace detail

}  // namespace eigenweave
