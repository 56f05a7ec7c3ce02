// The one adapter of Spectra. Spectra reports success while dropping copies of an eigenvalue (its issues 133 and 144),
// on operators of small norm, and on those of rank one (issue 159). So the operator is scaled and shifted, and the
// complement of every answer is searched again.

#include <cmath>
#include <stdexcept>

#include <Spectra/SymEigsSolver.h>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/solve/strategies.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

struct Settings {
  double sign;          // The largest eigenvalues of sign * operator are sought.
  bool is_inverse;      // Positive definite, with values that matter relative to themselves and not to the norm.
  double tolerance;     // Of the pairs that are returned.
  Index spare_vectors;  // Of the Krylov basis, beyond twice the wanted count.
  Index budget;         // Of products in one run.
};

struct Pair {
  double value;
  Buffer<double> vector;
};

// The operator on the complement of the locked vectors, scaled to a norm near 1, in the form that Spectra asks for.
class Restricted {
 public:
  using Scalar = double;

  Restricted(const Operator& matrix, Product apply, const Settings& settings, const Job& job)
      : size_(matrix.size), apply_(apply), settings_(settings), job_(job), scratch_(size_) {
    for (Index j = 0; j < matrix.null_vectors.cols(); ++j) {
      copy(matrix.null_vectors.view().middle_cols(j, 1), as_column(locked_.emplace_back(size_)));
    }
  }

  Index rows() const { return size_; }
  Index cols() const { return size_; }
  Index products() const { return products_; }
  double norm() const { return norm_; }
  Index free_dimensions() const { return size_ - std::ssize(locked_); }
  void lock(const Buffer<double>& vector) { locked_.push_back(vector); }

  void perform_op(const double* in, double* out) const {
    multiply(in, out);
    // The shift keeps the rank full, and the locked vectors go to the unwanted end.
    const double scale = settings_.sign / norm_;
    for (Index i = 0; i < size_; ++i) out[i] = scale * out[i] + shift() * (in[i] + scratch_[i]);
  }

  // Estimates the norm by a few steps of the power method.
  void calibrate() {
    Buffer<double> vector = random_vector();
    Buffer<double> image(size_);
    for (int step = 0; step < (settings_.is_inverse ? 2 : 6); ++step) {
      multiply(vector.data(), image.data());
      norm_ = normalize(image);
      if (norm_ == 0) break;
      std::swap(vector, image);
    }
    norm_ = norm_ > 0 ? 1.3 * norm_ : 1;
  }

  // The largest pairs of sign * operator, descending; or none, if they did not all converge.
  std::vector<Pair> largest(Index count, double tolerance) {
    const Index basis = std::min(size_, 2 * count + settings_.spare_vectors);
    if (count >= basis || !std::isfinite(norm_)) return {};
    job_.require_memory(3.0 * sizeof(double) * static_cast<double>(basis * size_), "the Lanczos basis",
                        "ask for fewer dimensions");
    const Buffer<double> start = random_vector();
    Spectra::SymEigsSolver<Restricted> solver(*this, count, basis);
    try {
      solver.init(start.data());
      solver.compute(Spectra::SortRule::LargestAlge, 1 + 2 * settings_.budget / basis, tolerance);
    } catch (const std::runtime_error&) {
      // Spectra throws this when its small eigenproblem fails. One from the operator or a callback is the caller's.
      if (is_multiplying_) throw;
      return {};
    }
    if (solver.info() != Spectra::CompInfo::Successful) return {};
    const Eigen::MatrixXd vectors = solver.eigenvectors();
    std::vector<Pair> pairs;
    for (Index j = 0; j < count; ++j) {
      Buffer<double> vector(vectors.col(j).begin(), vectors.col(j).end());
      deflate(vector.data());
      if (!(normalize(vector) > 0.5)) return {};
      pairs.push_back({(solver.eigenvalues()[j] - 2 * shift()) * norm_, std::move(vector)});
    }
    return pairs;
  }

 private:
  double shift() const { return settings_.is_inverse ? 0 : 1; }

  void deflate(double* vector) const {
    for (const Buffer<double>& locked : locked_) {
      kernels::add_scaled(-kernels::dot(locked.data(), vector, size_), locked.data(), vector, size_);
    }
  }

  // Leaves the deflated input in scratch_.
  void multiply(const double* in, double* out) const {
    is_multiplying_ = true;
    job_.poll();
    ++products_;
    std::copy_n(in, size_, scratch_.begin());
    deflate(scratch_.data());
    apply_(as_column(scratch_), {out, size_, 1});
    deflate(out);
    is_multiplying_ = false;
  }

  Buffer<double> random_vector() {
    Buffer<double> vector(size_);
    fill_at_random(as_column(vector), streams_used_++, job_);
    deflate(vector.data());
    normalize(vector);
    return vector;
  }

  Index size_;
  Product apply_;
  Settings settings_;
  const Job& job_;
  std::vector<Buffer<double>> locked_;
  double norm_ = 1;
  std::uint64_t streams_used_ = 0;
  mutable Buffer<double> scratch_;
  mutable Index products_ = 0;
  mutable bool is_multiplying_ = false;
};

// `next` and `norm` are those of sign * operator.
Attempt find_largest(const Operator& matrix, Product apply, Index count, const Settings& settings, const Job& job) {
  Restricted rest(matrix, apply, settings, job);
  std::vector<Pair> found;
  const auto find_more = [&](Index more) {
    if (found.empty() || settings.is_inverse) rest.calibrate();
    std::vector<Pair> pairs = rest.largest(more, settings.tolerance);
    for (const Pair& pair : pairs) {
      // A value far below the inverse's largest carries that one's rounding, so it waits for a run of its own.
      if (settings.is_inverse && pair.value < 1e-5 * pairs.front().value) break;
      rest.lock(pair.vector);
      found.push_back(pair);
    }
    std::ranges::stable_sort(found, std::greater{}, &Pair::value);
    return !pairs.empty();
  };
  while (std::ssize(found) < count) {
    if (!find_more(count - std::ssize(found))) return {};
  }

  Candidate candidate{.vectors = Array<double>(matrix.size, count), .next = {}, .norm = rest.norm()};
  while (rest.free_dimensions() > 0) {
    const double last = found[count - 1].value;
    const double rough = settings.is_inverse ? 1e-4 : std::clamp(1e-3 * std::abs(last) / rest.norm(), 1e-10, 1e-6);
    const std::vector<Pair> beyond = rest.largest(1, rough);
    if (beyond.empty() || std::ssize(found) > 2 * count) return {};
    candidate.next = std::ssize(found) > count ? std::max(beyond[0].value, found[count].value) : beyond[0].value;
    if (beyond[0].value <= last + 10 * settings.tolerance * (settings.is_inverse ? last : rest.norm())) break;
    if (!find_more(1)) return {};
  }
  for (Index j = 0; j < count; ++j) copy(as_column(found[j].vector), candidate.vectors.view().middle_cols(j, 1));
  candidate.iterations = rest.products();
  return candidate;
}

}  // namespace

Attempt try_lanczos(const Operator& matrix, const Wanted& wanted, const Job& job) {
  const Index budget = 5000 + 50 * wanted.count;
  const double sign = wanted.end == End::largest ? 1 : -1;
  const Settings settings{.sign = sign, .is_inverse = false, .tolerance = 1e-11, .spare_vectors = 18, .budget = budget};
  Attempt candidate = find_largest(matrix, matrix.apply, wanted.count, settings, job);
  if (candidate && candidate->next) *candidate->next *= sign;
  return candidate;
}

Attempt try_shift_invert(const Operator& matrix, Product inverse, double shift, Index count, const Job& job) {
  const Settings settings{
      .sign = 1, .is_inverse = true, .tolerance = 1e-10, .spare_vectors = 8, .budget = 500 + 20 * count};
  Attempt candidate = find_largest(matrix, inverse, count, settings, job);
  if (candidate && candidate->next) candidate->next = 1 / *candidate->next - shift;
  return candidate;
}

}  // namespace eigenweave::detail
