#include <atomic>
#include <bit>
#include <cmath>
#include <unordered_map>

#include <eigenweave/core/disjoint_sets.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {
namespace {

constexpr Vertex absent = -1;
// An affinity this small beside both ends' largest joins nothing, as between far clusters under a Gaussian kernel.
constexpr double negligible_share = 1e-9;

Data checked_edges(const Input& input, const Job& job) {
  Data data = to_sparse(input.data, job);
  const SparseView& edges = *data.sparse();
  for (Index i = 0; i < edges.rows(); ++i) {
    for (Index at = edges.starts[i]; at < edges.starts[i + 1]; ++at) {
      const double value = edges.values[at];
      if (!(value >= 0 && value < infinity)) check_measure(input, i, edges.columns[at], value);
    }
  }
  return data;
}

std::optional<double> entry_at(const SparseView& matrix, Index row, Index column) {
  const std::span<const Vertex> columns = matrix.columns_of(row);
  const auto place = std::ranges::lower_bound(columns, column);
  if (place == columns.end() || *place != column) return {};
  return matrix.values_of(row)[place - columns.begin()];
}

// Whether the hashes of the two triangles cancel, which takes no look at any entry's opposite.
bool is_exactly_symmetric(const SparseView& edges, const Job& job) {
  std::atomic<std::uint64_t> balance = 0;
  job.parallel_for(edges.rows(), 4096, [&](Range range) {
    std::uint64_t sum = 0;
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = edges.starts[i]; at < edges.starts[i + 1]; ++at) {
        const Index j = edges.columns[at];
        const std::uint64_t place = scramble(std::min(i, j) * edges.cols + std::max(i, j));
        sum += scramble(place + std::bit_cast<std::uint64_t>(edges.values[at])) * std::clamp<Index>(j - i, -1, 1);
      }
    }
    balance += sum;
  });
  return balance == 0;
}

// An edge may be given from one end only, as in a graph of nearest neighbours. Given from both, it must agree.
void check_symmetry(const SparseView& edges, InputKind kind, const Job& job) {
  const bool is_exact = is_exactly_symmetric(edges, job);
  if (is_exact && kind != InputKind::distances) return;
  for (Index i = 0; i < edges.rows(); ++i) {
    for (Index at = edges.starts[i]; at < edges.starts[i + 1]; ++at) {
      const Vertex j = edges.columns[at];
      const double value = edges.values[at];
      if (j == i && kind == InputKind::distances && value > 1e-3 * std::ranges::max(edges.values_of(i))) {
        refuse("the diagonal entry of row ", i + 1, " (counting from 1) is ", value,
               "; distances have a zero diagonal. If these are similarities, give them as affinities");
      }
      const double opposite = !is_exact && j > i ? entry_at(edges, j, i).value_or(value) : value;
      if (std::abs(value - opposite) > 1e-4 * std::max(value, opposite)) {
        refuse_asymmetry(kind, i, j, value, opposite);
      }
    }
  }
}

// Rows of a graph whose columns are the training rows. Ids work as in a matrix of distances.
class GraphSpace final : public Space {
 public:
  GraphSpace(Data edges, InputKind kind, std::vector<Vertex> ids, std::vector<Vertex> twins)
      : edges_(std::move(edges)), kind_(kind), ids_(std::move(ids)), twins_(std::move(twins)) {}

  Index rows() const override { return std::ssize(ids_); }
  Index width() const override { return edges().cols; }
  InputKind kind() const override { return kind_; }
  bool has_all_distances() const override { return false; }

  // A graph's row holds no edge to itself, so a training row is recognised by being the same row.
  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_columns(queries, edges().cols);
    const Data data = checked_edges(queries, job);
    const SparseView& given = *data.sparse();
    std::unordered_multimap<std::uint64_t, Vertex> by_hash;
    for (Vertex row = 0; row < edges().rows(); ++row) by_hash.emplace(hash_row(edges(), row), row);
    std::vector<Vertex> twins(given.rows(), absent);
    for (Vertex query = 0; query < given.rows(); ++query) {
      const auto same = [&](Vertex row) {
        return std::ranges::equal(given.columns_of(query), edges().columns_of(row)) &&
               std::ranges::equal(given.values_of(query), edges().values_of(row));
      };
      if (given.rows() == edges().rows() && same(query)) twins[query] = query;
      for (auto [match, end] = by_hash.equal_range(hash_row(given, query)); twins[query] == absent && match != end;
           ++match) {
        if (given.length_of(query) > 0 && same(match->second)) twins[query] = match->second;
      }
    }
    return std::make_shared<GraphSpace>(data, kind_, all_rows(given.rows()), std::move(twins));
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& /*job*/) const override {
    std::vector<Vertex> ids(chosen.size());
    std::ranges::transform(chosen, ids.begin(), [&](Vertex row) { return ids_[row]; });
    return std::make_shared<GraphSpace>(edges_, kind_, std::move(ids), twins_);
  }

  std::vector<Vertex> first_copies(const Job& /*job*/) const override {
    const std::vector<Vertex> row_of = rows_of_columns();
    std::vector<Vertex> first(rows());
    std::ranges::transform(ids_, first.begin(), [&](Vertex id) { return row_of[id]; });
    return first;
  }

  SpacePtr kept(bool /*with_pairs*/, const Job& job) const override {
    return std::make_shared<GraphSpace>(edges_.owned(job), kind_, ids_, twins_);
  }

  void save(Archive& archive) const override {
    archive.put("space", "graph");
    archive.put("entries", std::string(name_of(kind_)));
    archive.put_sparse("edges", edges());
    archive.put_list("ids", ids_);
  }

  double distance(const Space& /*queries*/, Index /*query*/, Index /*row*/) const override {
    refuse("this needs every distance, and a graph of ", name_of(kind_), " has only its edges");
  }

  double self_affinity(Index row) const override {
    return kind_ == InputKind::affinities ? entry_at(edges(), ids_[row], ids_[row]).value_or(0) : 1;
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    const GraphSpace& other = same_class(*this, queries);
    const std::vector<Vertex> row_of = rows_of_columns();
    std::vector<std::vector<Vertex>> copies(request.within_one_set ? rows() : 0);
    for (Vertex id = 0; id < edges().rows() && request.within_one_set; ++id) {
      if (row_of[id] != absent && ids_[row_of[id]] != id) copies[row_of[id]].push_back(id);
    }
    const std::vector<double> floors = request.within_one_set ? negligible_edges() : std::vector<double>();
    return build_rows<Order::nearest_first>(
        other.rows(), rows(), job, [&](Index query, std::vector<Entry>& entries, int /*worker*/) {
          const auto add = [&](Vertex id, double distance) {
            const bool itself = request.within_one_set && row_of[id] == query;
            if (row_of[id] == absent || itself || std::isinf(distance) || distance > request.radius.value_or(infinity))
              return;
            entries.push_back({row_of[id], distance});
          };
          const auto add_edges_of = [&](Vertex id) {
            for (Index at = other.edges().starts[id]; at < other.edges().starts[id + 1]; ++at) {
              const double value = other.edges().values[at];
              const Vertex to = other.edges().columns[at];
              if (request.within_one_set && value < floors[id] && value < floors[to]) continue;
              add(to, kind_ == InputKind::affinities ? 1 / value : value);
            }
          };
          const Vertex id = other.ids_[query];
          add_edges_of(id);
          if (request.within_one_set) std::ranges::for_each(copies[query], add_edges_of);
          if (!other.twins_.empty() && other.twins_[id] != absent) add(other.twins_[id], 0);

          const auto not_before = [](const Entry& a, const Entry& b) { return a.column >= b.column; };
          if (std::ranges::adjacent_find(entries, not_before) != entries.end()) {
            std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.column, entry.value); });
            const auto same_column = [](const Entry& a, const Entry& b) { return a.column == b.column; };
            entries.erase(std::unique(entries.begin(), entries.end(), same_column), entries.end());
          }
          std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return is_nearer(a, b); });
          if (!request.radius && std::ssize(entries) > request.count) entries.resize(request.count);
        });
  }

 private:
  const SparseView& edges() const { return *edges_.sparse(); }

  // For each row, the value below which its edges join nothing.
  std::vector<double> negligible_edges() const {
    std::vector<double> floors(edges().rows(), 0);
    for (Index id = 0; id < edges().rows() && kind_ == InputKind::affinities; ++id) {
      for (Index at = edges().starts[id]; at < edges().starts[id + 1]; ++at) {
        if (edges().columns[at] != id) floors[id] = std::max(floors[id], negligible_share * edges().values[at]);
      }
    }
    return floors;
  }

  static std::uint64_t hash_row(const SparseView& matrix, Index row) {
    std::uint64_t hash = hash_of(matrix.values_of(row));
    for (const Vertex column : matrix.columns_of(row)) hash = scramble(hash + column);
    return hash;
  }

  // The first row here that stands for each column, counting the columns that edges of length zero join as one.
  std::vector<Vertex> rows_of_columns() const {
    DisjointSets joined(edges().cols);
    for (Vertex i = 0; i < edges().rows() && kind_ == InputKind::distances; ++i) {
      for (Index at = edges().starts[i]; at < edges().starts[i + 1]; ++at) {
        if (edges().values[at] == 0) joined.join(i, edges().columns[at]);
      }
    }
    std::vector<Vertex> row_of(edges().cols, absent);
    for (auto row = static_cast<Vertex>(rows() - 1); row >= 0; --row) row_of[joined.first_of(ids_[row])] = row;
    for (Vertex id = 0; id < edges().cols; ++id) row_of[id] = row_of[joined.first_of(id)];
    return row_of;
  }

  Data edges_;
  InputKind kind_;
  std::vector<Vertex> ids_;
  std::vector<Vertex> twins_;  // Of new samples: the training row that each one repeats.
};

}  // namespace

SpacePtr make_graph_space(const Input& graph, const Job& job) {
  const Data edges = checked_edges(graph, job);
  check_symmetry(*edges.sparse(), graph.kind, job);
  return std::make_shared<GraphSpace>(edges, graph.kind, all_rows(edges.rows()), std::vector<Vertex>());
}

SpacePtr restore_graph_space(const Archive& archive) {
  const Data edges = archive.sparse("edges");
  Archive::expect(edges.rows() == edges.cols(), "edges");
  const bool affinities = archive.text("entries") == name_of(InputKind::affinities);
  return std::make_shared<GraphSpace>(edges, affinities ? InputKind::affinities : InputKind::distances,
                                      archive.vertices("ids", edges.rows()), std::vector<Vertex>());
}

}  // namespace eigenweave::detail
