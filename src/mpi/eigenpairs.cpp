// The smallest pairs of a Laplacian that is spread over the ranks. SLEPc finds the largest of a polynomial in it, which
// takes as many products as the Laplacian itself would, and several times fewer sums over all ranks.

#include <eigenweave/solve/leading_pairs.hpp>
#include <eigenweave/solve/sparse_problems.hpp>

#include "mpi/slepc.hpp"

namespace eigenweave::mpi::detail {
namespace {

constexpr double far_end = 2;  // No eigenvalue of a Laplacian passes twice its largest diagonal entry.

// Eigenvalue `place` among the functions that are constant on groups of cells, which is no less than the true one.
double bound_on_eigenvalue(Index place, const StandardForm& form, const Halo& halo) {
  constexpr double most_groups = 512;
  const double cells = halo.ranks().largest(std::ranges::max(halo.cells())) + 1;
  const double groups = std::min(cells, most_groups);
  const auto size = static_cast<Index>(groups);
  if (place >= size) return far_end;
  std::vector<Vertex> group_of;
  for (const double cell : halo.cells()) group_of.push_back(static_cast<Vertex>(cell * groups / cells));
  Array<double> energy(size, size, 0);
  std::vector<double> masses(size, 0);
  const Sparse& matrix = form.matrix;
  for (Index i = 0; i < halo.own_vertices(); ++i) {
    masses[group_of[i]] += 1 / form.inverse_roots[i] / form.inverse_roots[i];
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
      const Vertex j = matrix.columns[at];
      energy(group_of[i], group_of[j]) += matrix.values[at] / form.inverse_roots[i] / form.inverse_roots[j];
    }
  }
  halo.ranks().add_up(energy.values());
  halo.ranks().add_up(masses);
  for (Index group = 0; group < size; ++group) {
    if (masses[group] > 0) continue;  // Otherwise it held only islands.
    masses[group] = 1;
    energy(group, group) = far_end;
  }
  scale_rows(energy, powers(masses, -0.5));
  scale_columns(energy, powers(masses, -0.5));
  return halo.ranks().largest(symmetric_eigenvalues(energy)[place]);
}

// Chebyshev's polynomial, which falls from 1 at zero until past `bound`, and is small from there on.
struct Filter {
  std::vector<Step> steps;
  double gain;  // The least residual in the polynomial that a unit of residual in the matrix makes.

  explicit Filter(double bound) {
    constexpr double steepness = 1.2;  // From 0.6 to 1.6 the time hardly changes.
    const double cut = std::clamp(1.5 * bound, 1e-5, far_end / 2);
    Polynomial polynomial(cut, far_end, -0.5, {cut / 1.5, cut});
    while (static_cast<double>(steps.size()) < steepness * std::sqrt(far_end / cut) - 0.5 || steps.empty())
      steps.push_back(polynomial.raise_degree());
    if (cut == far_end / 2) steps.resize(1);  // A line falls all the way.
    gain = (polynomial[0] - polynomial[1]) / far_end;
  }
};

Array<double> side_by_side(ConstView left, ConstView right) {
  Array<double> both(left.rows, left.cols + right.cols);
  copy(left, both.view().middle_cols(0, left.cols));
  copy(right, both.view().middle_cols(left.cols, right.cols));
  return both;
}

struct PairSearch {
  const SpreadMatrix& matrix;
  const Filter& filter;
  ConstView constant;
  const Communicator& ranks;
  const Job& job;
  Index turn = 0;

  [[noreturn]] static void give_up() {
    throw NoConvergence("SLEPc did not converge; use more neighbors or fewer dimensions");
  }

  Array<double> vectors_beyond(ConstView known, Index count, double tolerance) {
    std::optional<Array<double>> found =
        matrix.leading_vectors(filter.steps, side_by_side(constant, known), count, tolerance, turn++);
    if (!found) give_up();
    return std::move(*found);
  }

  // The best pairs in the span of `known` and of `more` from beyond them, whose true residuals must be small enough.
  Eigenpairs extended(ConstView known, Index more, double tolerance) {
    Array<double> vectors = vectors_beyond(known, more, tolerance * filter.gain);
    if (known.cols > 0) vectors = side_by_side(known, vectors);
    const Operator product{known.rows, [&](ConstView in, View<double> out) { matrix.multiply(in, out); }};
    std::optional<Eigenpairs> pairs =
        verified(product, {.tolerance = tolerance}, {.vectors = std::move(vectors)}, job, ranks);
    if (!pairs) give_up();
    return std::move(*pairs);
  }

  double value_beyond(ConstView known) {
    constexpr double rough = 1e-3;
    const Array<double> vector = vectors_beyond(known, 1, rough);
    Array<double> image(known.rows, 1);
    matrix.multiply(vector, image);
    return ranks.sum(dot(vector.values(), image.values()));
  }

  // One start vector can miss a copy of a repeated eigenvalue, so the complement is searched again.
  Eigenpairs run(const Wanted& wanted) {
    Eigenpairs pairs = extended(Array<double>(constant.rows, 0), wanted.count, wanted.tolerance);
    double next = value_beyond(pairs.vectors);
    while (next < pairs.values.back() * (1 - 1e-6) - 1e-14) {
      pairs = leading_pairs(extended(pairs.vectors, 1, wanted.tolerance), all_rows(wanted.count), wanted.count);
      next = value_beyond(pairs.vectors);
    }
    pairs.diagnostics.strategy = "krylov-schur";
    pairs.diagnostics.iterations = matrix.products();
    pairs.diagnostics.eigengap = relative_gap(pairs.values.back(), next, 1e-15);
    return pairs;
  }
};

}  // namespace

Eigenpairs Halo::solve(SparsePencil pencil, const Wanted& wanted, const Job& job) const {
  if (4 * wanted.count > vertices_.total()) {
    refuse("dimensions is ", wanted.count, "; on several ranks it is at most a quarter of the distinct rows");
  }
  const std::span<const double> degrees = std::span(pencil.b).first(own_vertices());
  Array<double> constant(as_column(powers(degrees, 0.5)));
  scale(constant, 1 / std::sqrt(ranks_->sum(sum_of(degrees))));
  StandardForm form(std::move(pencil), job);
  const Filter filter(bound_on_eigenvalue(wanted.count + 1, form, *this));
  const SpreadMatrix matrix(std::move(form.matrix), *this, job);
  Eigenpairs pairs;
  // All ranks must take PETSc down together, after a failure too.
  ranks_->together([&] { pairs = PairSearch{matrix, filter, constant, *ranks_, job}.run(wanted); });
  for (double& value : pairs.values) value *= form.unit;
  scale_rows(pairs.vectors, form.inverse_roots);
  return pairs;
}

}  // namespace eigenweave::mpi::detail
