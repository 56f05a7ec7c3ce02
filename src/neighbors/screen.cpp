#include "neighbors/screen.hpp"

#include <eigenweave/algebra/magnitude.hpp>

#include "neighbors/dense_rows.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index visitors_at_once = 16;  // Their bounds stay in cache.

}  // namespace

void Screen::hold(const Data& rows, std::span<const Vertex> members) {
  origin_.resize(rows.cols());
  rows.read_rows(members.front(), {origin_.data(), 1, rows.cols()});
  // A typical distance sets the unit, since the largest may be an outlier's.
  const auto distance_to = [&](Vertex row) {
    return dense_distance(Metric::euclidean, rows, members.front(), rows, row);
  };
  const double typical = distance_to(members[members.size() / 2]);
  factor_ = normalizing_factor(typical > 0 ? typical : distance_to(members.back()));
  encode(rows, members);
  kernels::interleave(coded_, panel_);
  positions_.resize(panel_.squares.size());
  marks_.resize(panel_.squares.size());
  bounds_.resize(visitors_at_once * panel_.squares.size());
}

void Screen::pass(const Data& queries, std::span<const Vertex> visitors,
                  FunctionRef<void(Vertex, std::span<const float>)> use) {
  const View<float> bounds{bounds_.data(), visitors_at_once, panel_.count, std::ssize(panel_.squares)};
  for (Index first = 0; first < std::ssize(visitors); first += visitors_at_once) {
    const auto some = visitors.subspan(first, std::min(visitors_at_once, std::ssize(visitors) - first));
    encode(queries, some);
    kernels::bound_squares(coded_, panel_, bounds);
    for (Index i = 0; i < std::ssize(some); ++i) {
      if (const Index ahead = first + visitors_at_once + i; ahead < std::ssize(visitors))
        prefetch_row(queries, visitors[ahead]);
      use(some[i], bounds.row(i));
    }
  }
}

void Screen::encode(const Data& rows, std::span<const Vertex> chosen) {
  rows.visit_dense([&](auto view) { kernels::encode(view, chosen, origin_.data(), factor_, coded_); });
}

}  // namespace eigenweave::detail
