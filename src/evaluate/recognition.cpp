#include <eigenweave/evaluate/recognition.hpp>

#include <cmath>
#include <limits>
#include <numeric>

#include <eigenweave/core/error.hpp>
#include <eigenweave/evaluate/common_space.hpp>

#include "evaluate/ranks.hpp"
#include "evaluate/verification.hpp"

namespace eigenweave {
namespace {

constexpr Index most_galleries = 21;

// Who is who in the two views.
struct Identities {
  Labels query;
  Labels reference;
  bool paired;
  std::vector<std::vector<Vertex>> rows_of_class;  // In the reference view.

  Identities(const Input& query_view, const Input& reference_view, std::optional<bool> said_paired)
      : query(query_view.labels.numbered_with(reference_view.labels)),
        reference(reference_view.labels.numbered_with(query_view.labels)),
        paired(pair_up(query_view, reference_view, said_paired)),
        rows_of_class(reference.classes()) {
    if (query.empty() || reference.empty())
      refuse("recognition rates need labels; give a class for each row of both views");
    for (Vertex j = 0; j < reference.rows(); ++j) rows_of_class[reference.class_of_row()[j]].push_back(j);
  }

  const std::vector<Vertex>& genuine_rows(Index probe) const { return rows_of_class[query.class_of_row()[probe]]; }
  // The reference row that would make a match too easy, or -1.
  Index partner_to_skip(Index probe) const { return paired && genuine_rows(probe).size() > 1 ? probe : -1; }
};

struct Retrieval {
  Index rank = std::numeric_limits<Index>::max();  // Of the best genuine row, from 0.
  double average_precision = 0;
};

Retrieval retrieve(std::span<double> distances, std::span<const Vertex> genuine_rows) {
  if (genuine_rows.empty()) return {};
  std::vector<double> genuine;
  for (const Vertex row : genuine_rows) genuine.push_back(distances[row]);
  const Vertex best_row = genuine_rows[std::min_element(genuine.begin(), genuine.end()) - genuine.begin()];
  const Index later_ties = std::count(distances.begin() + best_row, distances.end(), distances[best_row]);
  std::sort(genuine.begin(), genuine.end());
  const std::vector<Index> retrieved = detail::count_up_to(distances, genuine);
  // Rows with equal scores are retrieved together.
  double precisions = 0;
  for (Index k = std::ssize(genuine) - 1, found = 0; k >= 0; --k) {
    if (found == 0 || genuine[k] < genuine[found - 1]) found = k + 1;
    precisions += static_cast<double>(found) / static_cast<double>(retrieved[k]);
  }
  return {retrieved.front() - later_ties, precisions / static_cast<double>(genuine.size())};
}

void summarize(std::span<const Retrieval> retrievals, Index ranks, Recognition& result) {
  result.cumulative_match.assign(ranks, 0);
  for (const Retrieval& retrieval : retrievals) {
    if (retrieval.rank < ranks) ++result.cumulative_match[retrieval.rank];
    result.unmatched_queries += retrieval.average_precision == 0 ? 1 : 0;
    result.mean_average_precision += retrieval.average_precision;
  }
  std::partial_sum(result.cumulative_match.begin(), result.cumulative_match.end(), result.cumulative_match.begin());
  for (double& rate : result.cumulative_match) rate /= static_cast<double>(retrievals.size());
  result.mean_average_precision /= static_cast<double>(std::ssize(retrievals) - result.unmatched_queries);
}

}  // namespace

Recognition measure_recognition(const Input& query, const Input& reference, const RecognitionOptions& options,
                                Job& job) {
  if (options.ranks < 1) refuse("ranks is ", options.ranks, "; give at least 1");
  const detail::CommonSpace space(query, reference, options.score, job);
  const Identities who(query, reference, options.paired);
  detail::Verification verification(options.false_accept_rates, job.threads());
  std::vector<Retrieval> retrievals(query.rows());
  Recognition result;
  for (bool first_pass = true; first_pass || verification.end_pass(result); first_pass = false) {
    space.for_each_query(job, [&](Index i, std::span<double> distances, int worker) {
      verification.count(distances, who.reference.class_of_row(), who.query.class_of_row()[i], who.partner_to_skip(i),
                         worker);
      if (first_pass) retrievals[i] = retrieve(distances, who.genuine_rows(i));
    });
  }
  summarize(retrievals, std::min(options.ranks, reference.rows()), result);
  if (result.unmatched_queries > 0) {
    job.note(text(result.unmatched_queries, " queries have no reference row of their class; they count as misses"));
  }
  return result;
}

std::vector<double> probe_scores(const Input& query, const Input& reference, Measure measure,
                                 const RecognitionOptions& options, Job& job) {
  const detail::CommonSpace space(query, reference, options.score, job);
  const Identities who(query, reference, options.paired);
  std::vector<std::vector<Vertex>> galleries(most_galleries);
  std::size_t largest_class = 0;
  for (const std::vector<Vertex>& rows : who.rows_of_class) {
    largest_class = std::max(largest_class, rows.size());
    for (std::size_t turn = 0; turn < galleries.size() && !rows.empty(); ++turn)
      galleries[turn].push_back(rows[turn % rows.size()]);
  }
  galleries.resize(std::min(galleries.size(), largest_class));

  std::vector<double> hits(query.rows(), 0);
  space.for_each_query(job, [&](Index i, std::span<double> distances, int /*worker*/) {
    const std::vector<Vertex>& genuine = who.genuine_rows(i);
    if (measure == Measure::mean_average_precision)
      return void(hits[i] = retrieve(distances, genuine).average_precision);
    double trials = 0;
    for (std::size_t turn = 0; turn < galleries.size() && !genuine.empty(); ++turn) {
      const Vertex own = genuine[turn % genuine.size()];
      if (own == who.partner_to_skip(i)) continue;
      ++trials;
      const auto beats_own = [&](Vertex row) {
        return std::pair(distances[row], row) < std::pair(distances[own], own);
      };
      const auto ahead = static_cast<double>(std::count_if(galleries[turn].begin(), galleries[turn].end(), beats_own));
      hits[i] += measure == Measure::rank1 && ahead > 0 ? 0 : 1 / (1 + ahead);
    }
    hits[i] /= std::max(1.0, trials);
  });
  return hits;
}

}  // namespace eigenweave
