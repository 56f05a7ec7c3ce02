#include "mpi/halo.hpp"

#include <set>

#include <eigenweave/core/disjoint_sets.hpp>

namespace eigenweave::mpi::detail {

Halo::Halo(Neighbors& neighbors, std::vector<Vertex> numbers, std::span<const Vertex> cells, const Communicator& ranks)
    : ranks_(&ranks),
      vertices_(ranks, neighbors.rows()),
      ghosts_(adopt_ghosts(neighbors)),
      to_owners_(ranks, owners_of(ghosts_)),
      numbers_(std::move(numbers)),
      cells_(cells.begin(), cells.end()) {
  const Array<Vertex> asked = to_owners_.forward(as_column(ghosts_));
  for (const Vertex vertex : asked.values()) exported_.push_back(vertex - vertices_.first());
  cells_.resize(neighbors.rows());
  complete(cells_);
}

std::vector<Vertex> Halo::owners_of(std::span<const Vertex> vertices) const {
  std::vector<Vertex> owners;
  for (const Vertex vertex : vertices) owners.push_back(vertices_.owner_of(vertex));
  return owners;
}

// A ghost is the far end of any edge that crosses the border, whichever end chose it.
std::vector<Vertex> Halo::adopt_ghosts(Neighbors& neighbors) const {
  std::vector<Triplet> leaving;
  std::vector<Vertex> ghosts;
  for (Vertex row = 0; row < neighbors.rows(); ++row) {
    for (Index at = neighbors.starts[row]; at < neighbors.starts[row + 1]; ++at) {
      if (vertices_.is_own(neighbors.columns[at])) continue;
      leaving.push_back({vertices_.first() + row, neighbors.columns[at], neighbors.values[at]});
      ghosts.push_back(neighbors.columns[at]);
    }
  }
  // They arrive in the order of their rows, nearest first.
  const Array<Triplet> entering = Routes(*ranks_, owners_of(ghosts)).forward(as_column(leaving));
  for (const Triplet& edge : entering.values()) ghosts.push_back(edge.row);
  std::sort(ghosts.begin(), ghosts.end());
  ghosts.erase(std::unique(ghosts.begin(), ghosts.end()), ghosts.end());

  const auto in_share = [&](Vertex vertex) {
    if (vertices_.is_own(vertex)) return vertex - vertices_.first();
    return static_cast<Vertex>(own_vertices() + (std::ranges::lower_bound(ghosts, vertex) - ghosts.begin()));
  };
  for (Vertex& column : neighbors.columns) column = in_share(column);
  neighbors.columns.reserve(neighbors.entries() + entering.rows());
  neighbors.values.reserve(neighbors.entries() + entering.rows());
  auto edge = entering.values().begin();
  for (const Vertex ghost : ghosts) {
    for (; edge != entering.values().end() && edge->row == ghost; ++edge)
      neighbors.append(in_share(edge->column), edge->value);
    neighbors.end_row();
  }
  neighbors.cols = neighbors.rows();
  return ghosts;
}

void Halo::complete(std::span<double> by_vertex) const {
  const Array<double> fetched = to_owners_.backward(select_rows(as_column(by_vertex), exported_));
  std::ranges::copy(fetched.values(), by_vertex.begin() + own_vertices());
}

// Each rank finds the pieces of its share. A ghost joins the piece that it is in here to that which it is in at home.
Partition Halo::pieces_of(const Neighbors& neighbors) const {
  const Partition here = connected_pieces(neighbors);
  const Numbering parts(*ranks_, here.parts());
  std::vector<double> at_home;
  for (const Vertex part : here.part_of_row) at_home.push_back(parts.first() + part);
  complete(at_home);
  std::vector<double> own_sizes(here.parts(), 0);
  for (const Vertex part : std::span(here.part_of_row).first(own_vertices())) ++own_sizes[part];
  std::set<std::pair<double, double>> links;
  for (Index ghost = own_vertices(); ghost < neighbors.rows(); ++ghost)
    links.emplace(parts.first() + here.part_of_row[ghost], at_home[ghost]);
  std::vector<double> ends;
  for (const auto& [one, other] : links) ends.insert(ends.end(), {one, other});

  ends = ranks_->gather(ends);
  DisjointSets pieces(parts.total());
  for (std::size_t at = 0; at < ends.size(); at += 2)
    pieces.join(static_cast<Vertex>(ends[at]), static_cast<Vertex>(ends[at + 1]));
  std::vector<double> negated_sizes(parts.total(), 0);
  for (Vertex part = 0; const double size : ranks_->gather(own_sizes)) negated_sizes[pieces.first_of(part++)] -= size;
  const std::vector<Vertex> largest_first = least_first(negated_sizes, parts.total());
  const std::vector<Vertex> places = inverse_of(largest_first);
  Partition whole;
  for (const Vertex first : largest_first) {
    if (negated_sizes[first] < 0) whole.sizes.push_back(static_cast<Index>(-negated_sizes[first]));
  }
  for (const Vertex part : std::span(here.part_of_row).first(own_vertices()))
    whole.part_of_row.push_back(places[pieces.first_of(parts.first() + part)]);
  return whole;
}

Neighbors Halo::keep_only(std::span<const Vertex> kept, const Neighbors& neighbors, const Job& job) const {
  const Numbering fewer(*ranks_, std::ssize(kept));
  std::vector<double> numbers(neighbors.rows(), 0);
  for (Vertex place = 0; place < std::ssize(kept); ++place) numbers[kept[place]] = fewer.first() + place;
  complete(numbers);
  Neighbors lists = select_rows(neighbors, kept, job);
  for (Vertex& column : lists.columns) column = static_cast<Vertex>(numbers[column]);
  return lists;
}

}  // namespace eigenweave::mpi::detail
