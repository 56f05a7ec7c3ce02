// A cross-view method of your own: marginal Fisher analysis across two views.

#include <iostream>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/evaluate/measures.hpp>
#include <eigenweave/model/cross_view_fit.hpp>

namespace ew = eigenweave;

// Pulls each row towards its nearest rows of the same class in the other view, and pushes it from the nearest rows of
// other classes. Preprocessing, kernel features, coupling, the report and model files come with the framework.
struct CrossViewMfa {
  static constexpr std::string_view name = "cross-view-mfa";

  ew::Index neighbors = 10;
  ew::ViewOptions views = {};

  ew::Directions directions(const ew::TwoViews& data) const {
    const ew::Samples query(data.guide().query, data.job());
    const ew::Samples reference(data.guide().reference, data.job());
    const auto who = data.query().labels().class_of_row();
    const auto whose = data.reference().labels().class_of_row();
    const auto between = [&](const auto& edges) {
      return ew::build_graph(query, reference, edges, ew::BinaryWeight{}, data.job());
    };
    const ew::ViewGraphs intrinsic{.between = between(ew::SameClass{neighbors, who, whose}),
                                   .within_query = data.query().near(5),
                                   .query_beta = 0.1};
    const ew::ViewGraphs penalty{.between = between(ew::OtherClass{4 * neighbors, who, whose})};
    return ew::minimize(data, {.intrinsic = data.assemble(intrinsic), .penalty = data.assemble(penalty)});
  }
};

// Each class is a random point with noise around it, and each view has its own points.
ew::Matrix noisy_view(const std::vector<int>& classes, ew::Index columns, std::uint64_t draw) {
  ew::Matrix view(std::ssize(classes), columns);
  ew::Random noise(draw);
  for (ew::Index i = 0; i < view.rows(); ++i) {
    ew::Random center(columns, classes[i]);
    for (double& entry : view.row(i)) entry = center.normal() + 0.6 * noise.normal();
  }
  return view;
}

int main() {
  std::vector<int> classes(400);
  for (int i = 0; i < 400; ++i) classes[i] = i % 8;
  const auto model = ew::fit(CrossViewMfa{}, ew::labelled(noisy_view(classes, 12, 1), classes),
                             ew::labelled(noisy_view(classes, 20, 2), classes));

  const ew::Matrix probes = model.project_query(noisy_view(classes, 12, 3));
  const ew::Matrix gallery = model.project_reference(noisy_view(classes, 20, 4));
  const double rank1 = ew::recognition(ew::labelled(probes, classes), ew::labelled(gallery, classes)).rank1();
  std::cout << model.report().summary() << "\nrank-1 on new rows: " << rank1 << '\n';
  return rank1 > 0.9 ? 0 : 1;
}
