#include "evaluate/verification.hpp"

#include <bit>
#include <cmath>

#include <eigenweave/core/error.hpp>

namespace eigenweave::detail {
namespace {

// A double that is not negative has 63 bits: 18 for the first pass, and three times 15.
constexpr unsigned later_bits = 15;
constexpr unsigned bits_after_first = 3 * later_bits;
constexpr std::size_t first_bins = std::size_t{1} << (63 - bits_after_first);
constexpr std::size_t later_bins = std::size_t{1} << later_bits;

std::uint64_t key_of(double distance) { return std::bit_cast<std::uint64_t>(distance > 0 ? distance : 0.0); }

double share(Index part, Index whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

Verification::Verification(std::span<const double> false_accept_rates, int threads)
    : bins_(threads), bits_left_(bits_after_first) {
  for (const double rate : false_accept_rates) {
    if (!(rate >= 0 && rate <= 1)) refuse("a false accept rate is ", rate, "; give shares from 0 to 1");
    open_.push_back({rate});
  }
}

void Verification::count(std::span<const double> distances, std::span<const Vertex> classes, Vertex own_class,
                         Index skipped, int worker) {
  const unsigned shift = bits_left_;
  std::vector<Bin>& bins = bins_[worker];
  bins.resize(shift == bits_after_first ? first_bins : open_.size() * later_bins);
  const auto add = [&](Bin& bin, Index j) {
    const bool genuine = classes[j] == own_class;
    bin.impostors += genuine ? 0 : 1;
    bin.genuine += genuine && j != skipped ? 1 : 0;
  };
  if (shift == bits_after_first) {
    for (Index j = 0; j < std::ssize(distances); ++j) add(bins[key_of(distances[j]) >> shift], j);
    return;
  }
  for (std::size_t t = 0; t < open_.size(); ++t) {
    const std::uint64_t first = open_[t].prefix << later_bits;
    for (Index j = 0; j < std::ssize(distances); ++j) {
      const std::uint64_t place = (key_of(distances[j]) >> shift) - first;
      if (place < later_bins) add(bins[t * later_bins + place], j);
    }
  }
}

// Returns whether the rate is settled: no genuine pair is left that could fall on either side.
bool Verification::narrow(Threshold& threshold, std::span<const Bin> bins) const {
  for (std::size_t place = 0; place < bins.size(); ++place) {
    if (threshold.impostors_to_pass < bins[place].impostors) {
      threshold.prefix = (threshold.prefix << later_bits) + place;
      return bins[place].genuine == 0 || bits_left_ == 0;
    }
    threshold.impostors_to_pass -= bins[place].impostors;
    threshold.accepted += bins[place].genuine;
  }
  return true;
}

void Verification::start_thresholds(std::span<const Bin> bins, Recognition& result) {
  std::vector<Bin> running = {{}};
  for (const Bin& bin : bins) {
    total_ = {total_.impostors + bin.impostors, total_.genuine + bin.genuine};
    if (bin.impostors + bin.genuine > 0) running.push_back(total_);
  }
  if (total_.genuine == 0) refuse("no query has a reference row of its class; check that the labels are spelled alike");
  if (total_.impostors == 0) refuse("every row is of one class, so there are no impostors; check the labels");
  for (const Bin& sum : running) {
    result.roc.push_back({share(sum.impostors, total_.impostors), share(sum.genuine, total_.genuine)});
  }
  for (Threshold& threshold : open_) {
    threshold.impostors_to_pass = static_cast<Index>(threshold.rate * static_cast<double>(total_.impostors) + 1e-9);
  }
}

bool Verification::end_pass(Recognition& result) {
  std::vector<Bin> bins;
  for (std::vector<Bin>& own : bins_) {
    bins.resize(std::max(bins.size(), own.size()));
    for (std::size_t k = 0; k < own.size(); ++k) {
      bins[k] = {bins[k].impostors + own[k].impostors, bins[k].genuine + own[k].genuine};
    }
    own.clear();
  }
  const bool first_pass = bits_left_ == bits_after_first;
  if (first_pass) start_thresholds(bins, result);
  std::vector<Threshold> unsettled;
  for (std::size_t t = 0; t < open_.size(); ++t) {
    if (narrow(open_[t], first_pass ? std::span(bins) : std::span(bins).subspan(t * later_bins, later_bins))) {
      result.verification_rate[open_[t].rate] = share(open_[t].accepted, total_.genuine);
    } else {
      unsettled.push_back(open_[t]);
    }
  }
  open_ = std::move(unsettled);
  if (!open_.empty()) bits_left_ -= later_bits;
  return !open_.empty();
}

}  // namespace eigenweave::detail
