#include "mpi/islands.hpp"

#include <eigenweave/neighbors/feature_space.hpp>

namespace eigenweave::mpi::detail {
namespace {

constexpr Index most_islanders = 200'000;  // Every rank holds them all.

}  // namespace

Islands::Islands(const Partition& pieces, std::span<const Vertex> order, const Samples& residents,
                 const Communicator& ranks, Job& job)
    : ranks_(&ranks), places_(order.size()) {
  std::vector<Vertex> ashore;
  std::vector<Vertex> islanders;
  for (Vertex vertex = 0; vertex < std::ssize(order); ++vertex) {
    (pieces.part_of_row[vertex] == 0 ? ashore : islanders).push_back(order[vertex]);
    if (pieces.part_of_row[vertex] == 0) mainland_.push_back(vertex);
  }
  const Numbering all(ranks, std::ssize(islanders));
  for (Vertex i = 0; i < std::ssize(ashore); ++i) places_[ashore[i]] = i;
  for (Vertex i = 0; i < std::ssize(islanders); ++i)
    places_[islanders[i]] = static_cast<Vertex>(ashore.size()) + all.first() + i;
  if (all.total() == 0) return;
  const std::string found = describe_pieces(pieces);
  if (all.total() > std::min(most_islanders, pieces.sizes.front() / 100) || !ranks.all(!ashore.empty())) {
    refuse(found, ", and only one machine arranges large pieces; use more neighbors, or remove near copies of rows");
  }
  job.note(found + "; each row of the others gets the coordinates of the nearest row in that");

  Job alone = job.aside();
  const Data& rows = static_cast<const FeatureSpace&>(residents.space()).data();
  const std::vector<double> values = ranks.gather(rows.select(islanders, alone).to_array().values());
  const Samples candidates = residents.select(ashore, alone);
  const Samples queries = candidates.admit({.data = Dense<double>{{values.data(), all.total(), rows.cols()}}}, alone);
  const Neighbors nearest = Finder(queries, candidates, alone).nearest(1, Search::exact);
  if (nearest.entries() < all.total()) refuse("some distances overflow; rescale the input");
  const std::vector<Vertex> winners = ranks.holders_of_least(nearest.values);
  for (Index i = 0; i < all.total(); ++i) anchors_.push_back(winners[i] == ranks.own() ? nearest.columns[i] : -1);
}

Array<double> Islands::for_residents(ConstView on_mainland) const {
  Array<double> anchored(std::ssize(anchors_), on_mainland.cols, 0);
  for (Index i = 0; i < anchored.rows(); ++i) {
    if (anchors_[i] >= 0) copy(on_mainland.middle_rows(anchors_[i], 1), anchored.view().middle_rows(i, 1));
  }
  ranks_->add_up(anchored.values());
  return select_rows(stack_rows(on_mainland, anchored).view(), places_);
}

}  // namespace eigenweave::mpi::detail
