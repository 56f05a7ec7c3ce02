#include <nanobind/stl/tuple.h>

#include <eigenweave/graph/edge_rules.hpp>

#include "binding/arrays.hpp"
#include "catalog/neighborhood.hpp"

namespace eigenweave::python {
namespace {

using Lengths = NumpyMatrix<double>;
using Rows = NumpyMatrix<Vertex>;

std::map<std::string, catalog::OptionTerms> search_options() {
  Neighborhood rule{.neighbors = Neighborhood::default_neighbors};
  catalog::MethodOptions options;
  catalog::take_neighborhood(rule, options);
  auto terms = options.terms();
  terms.erase("--radius");  // The lists below have one length.
  return terms;
}

void keep_samples(Samples* place, const Input& input, const Context& context) {
  const Job job(context);
  const Job::Accounting accounting(job, input.data.bytes());
  new (place) Samples(Samples(input, job).kept(true, job));
}

Archive archive_of(const Samples& samples) {
  Archive archive;
  samples.save(archive);
  return archive;
}

Neighbors find(const Samples& samples, const Input* queries, const Flags& flags, const Context& context) {
  Neighborhood rule;
  catalog::MethodOptions options = options_from(flags);
  catalog::take_neighborhood(rule, options);
  Job job(context);
  const Job::Accounting accounting(job);
  job.stage("neighbors");
  const Samples asking = queries != nullptr ? samples.admit(*queries, job) : samples;
  rule.check_rows(samples.rows() + (queries != nullptr ? 1 : 0));
  Neighbors found = rule(queries != nullptr ? Finder(asking, samples, job) : Finder(samples, job));
  if (found.entries() != found.rows() * rule.neighbors.value_or(found.length_of(0))) {
    refuse("neighbors is more than some row of the given graph has; lower it");
  }
  return found;
}

std::tuple<Lengths, Rows> nearest(const Samples& samples, const Input* queries, const Flags& flags,
                                  const Context& context) {
  const auto [found, owner] = hand_over(without_gil([&] { return find(samples, queries, flags, context); }));
  return {to_numpy(View<double>{found->values.data(), found->rows(), found->length_of(0)}, owner),
          to_numpy(View<Vertex>{found->columns.data(), found->rows(), found->length_of(0)}, owner)};
}

}  // namespace

void bind_neighbors(nb::module_& module) {
  module.def("search_options", search_options);
  nb::class_<Samples>(module, "Samples", "A copy of some samples, with the indexes that searches of them have built.")
      .def("__init__", keep_samples, "input"_a, "context"_a, WithoutGil())
      .def("__getstate__", archive_of)
      .def("__setstate__",
           [](Samples* place, const Archive& archive) { new (place) Samples(Samples::restore(archive)); })
      .def("nearest", nearest, "queries"_a.none(), "flags"_a, "context"_a,
           "Distances and row numbers, nearest first. Without queries, those of each sample among the others.");
}

}  // namespace eigenweave::python
