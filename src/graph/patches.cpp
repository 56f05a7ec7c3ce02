#include <eigenweave/graph/patches.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave {
namespace {

Array<double> patch_gram(const Samples& queries, Index query, const Samples& candidates, std::span<const Vertex> near) {
  Array<double> gram(std::ssize(near), std::ssize(near));
  if (near.empty()) return gram;
  candidates.space().offset_gram(queries.space(), query, near, gram);
  double trace = 0;
  for (Index i = 0; i < gram.rows(); ++i) trace += gram(i, i);
  const double scale = trace > 0 ? 1 / trace : 1;
  for (double& entry : gram.values()) entry *= scale;
  return gram;
}

// A misfit's matrix as weight * I + F diag(signs) F', with one row of F for each member of the patch.
struct Factored {
  Array<double> functions;
  Index vanishing = 0;  // So many of the first columns have the sign 1, and the others -weight.
  double weight = 0;

  Factored() = default;
  Factored(const Misfit& misfit, Index members) : vanishing(misfit.vanishing.rows()) {
    if ((vanishing > 0 && misfit.vanishing.cols() != members) ||
        (misfit.free.cols() > 0 && misfit.free.rows() != members)) {
      refuse("a patch's functions need ", members, " entries, one for the sample and one for each neighbor");
    }
    weight = misfit.free.cols() < members ? misfit.weight : 0;
    const Index free = weight != 0 ? misfit.free.cols() : 0;
    functions = Array<double>(members, vanishing + free);
    if (vanishing > 0) copy(misfit.vanishing.view().transposed(), functions.view().middle_cols(0, vanishing));
    if (free > 0) copy(misfit.free.view(), functions.view().middle_cols(vanishing, free));
  }

  void add_row(Index place, std::span<const Vertex> members, RowSum& sum, std::vector<double>& own) const {
    if (functions.cols() == 0 && weight == 0) return;
    own.assign(functions.row(place).begin(), functions.row(place).end());
    for (double& entry : std::span(own).subspan(vanishing)) entry *= -weight;
    const double* other = functions.values().data();
    for (const Vertex member : members) {
      sum.add(member, std::inner_product(own.begin(), own.end(), other, 0.0));
      other += own.size();
    }
    sum.add(members[place], weight);
  }
};

}  // namespace

void for_each_patch(const Finder& find, const Neighbors& neighbors, FunctionRef<void(Index, const Patch&)> visit) {
  find.job().parallel_for(neighbors.rows(), 16, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      const Array<double> gram = patch_gram(find.queries(), i, find.candidates(), neighbors.columns_of(i));
      visit(i, Patch{gram, find.job()});
    }
  });
}

void for_each_patch(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                    FunctionRef<void(Index, const Patch&)> visit, const Job& job) {
  job.tracked_for(neighbors.rows(), 64, [&](Range range) {
    std::vector<Vertex> near;
    for (Index i = range.begin; i < range.end; ++i) {
      near.clear();
      for (const Vertex vertex : neighbors.columns_of(i)) near.push_back(rows[vertex]);
      if (near.empty()) continue;
      const Array<double> gram = patch_gram(samples, rows[i], samples, near);
      visit(i, Patch{gram, job});
    }
  });
}

Sparse alignment_matrix(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                        FunctionRef<Misfit(const Patch&)> misfit_of, const Job& job) {
  const Index size = neighbors.rows();
  Lists members{.cols = size};  // Of each patch, with their places in it.
  double block_entries = 0;
  for (Vertex i = 0; i < size; ++i) {
    members.append(i, 0);
    for (const Vertex near : neighbors.columns_of(i)) members.append(near, members.values.back() + 1);
    members.end_row();
    block_entries += static_cast<double>(members.length_of(i) * members.length_of(i));
  }
  job.require_memory(16 * block_entries, "the alignment matrix", "use fewer neighbors");

  std::vector<Factored> misfits(size);
  const auto keep = [&](Index i, const Patch& patch) { misfits[i] = {misfit_of(patch), patch.neighbors() + 1}; };
  for_each_patch(samples, rows, neighbors, keep, job);

  const Sparse patches_of = transposed(members);
  std::vector<RowSum> sums(job.threads(), RowSum(size));
  return build_rows(size, size, job, [&](Index row, std::vector<Entry>& entries, int worker) {
    std::vector<double> space;
    for (Index at = patches_of.starts[row]; at < patches_of.starts[row + 1]; ++at) {
      const Vertex patch = patches_of.columns[at];
      misfits[patch].add_row(static_cast<Index>(patches_of.values[at]), members.columns_of(patch), sums[worker], space);
    }
    sums[worker].finish(entries);
  });
}

}  // namespace eigenweave
