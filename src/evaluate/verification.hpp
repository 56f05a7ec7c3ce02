#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <eigenweave/evaluate/recognition.hpp>

namespace eigenweave::detail {

/// Finds exact verification rates without keeping the scores. Squared distances sort as their bits do, so one pass
/// counts the pairs by their leading bits, and each later pass splits only the bins that hold a threshold.
class Verification {
 public:
  Verification(std::span<const double> false_accept_rates, int threads);

  /// Counts one query's pairs, but not the one with reference row `skipped`. Workers may call it side by side.
  void count(std::span<const double> distances, std::span<const Vertex> classes, Vertex own_class, Index skipped,
             int worker);
  /// Ends a pass over all queries, and says whether another is needed.
  bool end_pass(Recognition& result);

 private:
  struct Bin {
    Index impostors = 0;
    Index genuine = 0;
  };
  struct Threshold {
    double rate;
    std::uint64_t prefix = 0;     // Of the bin that holds it.
    Index impostors_to_pass = 0;  // In that bin.
    Index accepted = 0;           // Genuine pairs before that bin.
  };

  bool narrow(Threshold& threshold, std::span<const Bin> bins) const;
  void start_thresholds(std::span<const Bin> bins, Recognition& result);

  std::vector<Threshold> open_;
  std::vector<std::vector<Bin>> bins_;  // Each worker's: one set in the first pass, and then one for each threshold.
  unsigned bits_left_;
  Bin total_;
};

}  // namespace eigenweave::detail
