#pragma once

#include <span>
#include <vector>

#include <eigenweave/input/data.hpp>

#include "kernels/coded_rows.hpp"

namespace eigenweave::detail {

/// Holds some dense rows, its members, and bounds the Euclidean distances to them from rows that visit. Bounds are
/// squared and in the screen's own unit, and do not depend on who else visits. Keep one for each worker.
class alignas(64) Screen {
 public:
  void hold(const Data& rows, std::span<const Vertex> members);

  /// Calls `use(visitor, bounds)` for each visitor, with a bound for each member.
  void pass(const Data& queries, std::span<const Vertex> visitors,
            FunctionRef<void(Vertex, std::span<const float>)> use);

  float length_of(double distance) const { return static_cast<float>(std::min(distance * factor_, 1e15)); }
  double distance_of(float length) const { return length / factor_; }
  /// No bound of a member at most this far away is larger.
  float square_of(double distance) const { return length_of(distance) * length_of(distance) * 1.000001F + 1e-30F; }

  /// The positions among the members of the bounds that pass. They last until the next call.
  std::span<const Vertex> select(std::span<const float> bounds, kernels::Threshold threshold) {
    return std::span(positions_).first(kernels::select_bounds(bounds, threshold, positions_.data()));
  }

  /// A number for each member, for the caller's thresholds.
  std::span<float> marks() { return marks_; }

 private:
  void encode(const Data& rows, std::span<const Vertex> chosen);

  std::vector<double> origin_;
  double factor_ = 1;
  kernels::CodedRows coded_;
  kernels::CodedRows panel_;
  Buffer<float> bounds_;
  Buffer<Vertex> positions_;
  std::vector<float> marks_;
};

}  // namespace eigenweave::detail
