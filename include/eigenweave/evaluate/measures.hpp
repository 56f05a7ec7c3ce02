#pragma once

#include <eigenweave/evaluate/disparity.hpp>
#include <eigenweave/evaluate/gallery.hpp>
#include <eigenweave/evaluate/intrinsic_dimension.hpp>
#include <eigenweave/evaluate/quality.hpp>
#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/input/adapters.hpp>

// Matching and the measures of quality.hpp and recognition.hpp, for Eigen matrices and the inputs of adapters.hpp.

namespace eigenweave {

/// The best reference rows for each query row, exactly. Both inputs are coordinates in one space, and the matrix of all
/// scores is never stored.
Matches match(const SampleSet auto& query, const SampleSet auto& reference, const MatchOptions& options = {},
              const Context& context = {}) {
  Job job(context);
  return Matches::from(best_matches(as_input(query), as_input(reference), options, job));
}

/// The rates at which queries find and verify their class among the reference rows. Wrap both sets of coordinates in
/// `labelled`.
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

/// How faithful an embedding is to its samples, row for row. These may be of any kind that has a distance for every
/// pair, so a sparse graph is refused.
Quality quality(const SampleSet auto& samples, const SampleSet auto& embedding, const QualityOptions& options = {},
                const Context& context = {}) {
  Job job(context);
  return measure_quality(as_input(samples), as_input(embedding), options, job);
}

/// Levina and Bickel's estimate of how many dimensions the samples fill, as a guide to a method's `dimensions`. Noise
/// raises it, and it reads low above about 10.
Estimate intrinsic_dimension(const SampleSet auto& samples, const QualityOptions& options = {},
                             const Context& context = {}) {
  Job job(context);
  return measure_intrinsic_dimension(as_input(samples), options, job);
}

/// How much two embeddings of the same rows differ after the best rotation, reflection, shift and scaling: from 0 for
/// one shape to 1. Their widths may differ.
double procrustes_disparity(const SampleSet auto& first, const SampleSet auto& second, const Context& context = {}) {
  Job job(context);
  return measure_disparity(as_input(first), as_input(second), job);
}

}  // namespace eigenweave
