#pragma once

#include <cstdint>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

/// SplitMix64's scrambling of 64 bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Seeded numbers that are the same with every standard library, which the distributions of `<random>` are not.
class Random {
 public:
  /// Starts one of a seed's streams. They are independent, so give each row or range its own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(scramble(scramble(seed + 1) + stream)) {}

  /// The next 64 random bits.
  std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15U); }
  /// A number drawn evenly from 0 to below 1.
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  /// A whole number from 0 to below `bound`, which must be positive.
  Index below(Index bound) { return static_cast<Index>(bits() % static_cast<std::uint64_t>(bound)); }
  /// A Gaussian number with mean 0 and variance 1.
  double normal();
  /// min(count, rows) different numbers below `rows`, ascending.
  std::vector<Vertex> sample(Index rows, Index count);

  /// The numbers below `count`, in a random order.
  std::vector<Vertex> shuffled(Index count);

 private:
  std::uint64_t state_;
};

}  // namespace eigenweave
