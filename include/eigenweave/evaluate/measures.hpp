#pragma once

#include <eigenweave/evaluate/disparity.hpp>
#include <eigenweave/evaluate/gallery.hpp>
#include <eigenweave/evaluate/intrinsic_dimension.hpp>
#include <eigenweave/evaluate/quality.hpp>
#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/input/adapters.hpp>

// Matching and the measures of quality.hpp and recognition.hpp, for Eigen matrices and the inputs of adapters.hpp.

namespace eigenweave {

Matches match(const SampleSet auto& query, const SampleSet auto& reference, const MatchOptions& options = {},
              const Context& context = {}) {
  Job job(context);
  return Matches::from(best_matches(as_input(query), as_input(reference), options, job));
}

/// Wrap both sets of coordinates in `labelled`.
Recognition recognition(const SampleSet auto& query, const SampleSet auto& reference,
                        const RecognitionOptions& options = {}, const Context& context = {}) {
  Job job(context);
  return measure_recognition(as_input(query), as_input(reference), options, job);
}

/// The share of queries whose best match is genuine, in galleries of one row a class. Wrap both sets of coordinates in
/// `labelled`.
double single_shot_rank1(const SampleSet auto& query, const SampleSet auto& reference,
                         const RecognitionOptions& options = {}, const Context& context = {}) {
  Job job(context);
  return as_eigen(probe_scores(as_input(query), as_input(reference), Measure::rank1, options, job)).mean();
}

Quality quality(const SampleSet auto& samples, const SampleSet auto& embedding, const QualityOptions& options = {},
                const Context& context = {}) {
  Job job(context);
  return measure_quality(as_input(samples), as_input(embedding), options, job);
}

Estimate intrinsic_dimension(const SampleSet auto& samples, const QualityOptions& options = {},
                             const Context& context = {}) {
  Job job(context);
  return measure_intrinsic_dimension(as_input(samples), options, job);
}

double procrustes_disparity(const SampleSet auto& first, const SampleSet auto& second, const Context& context = {}) {
  Job job(context);
  return measure_disparity(as_input(first), as_input(second), job);
}

}  // namespace eigenweave
