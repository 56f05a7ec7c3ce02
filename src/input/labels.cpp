#include <eigenweave/input/labels.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <unordered_set>

#include <eigenweave/core/error.hpp>

namespace eigenweave {
namespace {

// Shorter names first, which puts whole numbers in their own order.
bool precedes(const std::string& a, const std::string& b) { return a.size() != b.size() ? a.size() < b.size() : a < b; }

Vertex position_in(const std::vector<std::string>& sorted, const std::string& name) {
  return static_cast<Vertex>(std::lower_bound(sorted.begin(), sorted.end(), name, precedes) - sorted.begin());
}

}  // namespace

Labels::Labels(std::span<const std::string> name_of_row) {
  const std::unordered_set<std::string_view> distinct(name_of_row.begin(), name_of_row.end());
  for (const std::string_view name : distinct) names_.emplace_back(name);
  std::sort(names_.begin(), names_.end(), precedes);
  for (const std::string& name : name_of_row) class_of_row_.push_back(position_in(names_, name));
}

std::string Labels::name_of(double value) {
  if (!std::isfinite(value)) refuse("a label is ", value, "; every row needs a class");
  if (value == std::trunc(value) && std::abs(value) < 0x1p63) return std::to_string(static_cast<long long>(value));
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

Labels Labels::select(std::span<const Vertex> rows) const {
  if (empty()) return {};
  Labels selected;
  selected.names_ = names_;
  for (const Vertex row : rows) selected.class_of_row_.push_back(class_of_row_[row]);
  return selected;
}

Labels Labels::numbered_with(const Labels& other) const {
  Labels joint;
  std::set_union(names_.begin(), names_.end(), other.names_.begin(), other.names_.end(),
                 std::back_inserter(joint.names_), precedes);
  std::vector<Vertex> renumbered(names_.size());
  std::transform(names_.begin(), names_.end(), renumbered.begin(),
                 [&](const std::string& name) { return position_in(joint.names_, name); });
  for (const Vertex label : class_of_row_) joint.class_of_row_.push_back(renumbered[label]);
  joint.sizes_on_all_ranks_.resize(sizes_on_all_ranks_.empty() ? 0 : joint.classes(), 0);
  for (std::size_t label = 0; label < sizes_on_all_ranks_.size(); ++label)
    joint.sizes_on_all_ranks_[renumbered[label]] = sizes_on_all_ranks_[label];
  return joint;
}

Labels Labels::as_part_of(const Ranks& ranks) const {
  Labels part = *this;
  part.sizes_on_all_ranks_ = class_sizes();
  ranks.add_up(part.sizes_on_all_ranks_);
  return part;
}

std::vector<double> Labels::class_sizes() const {
  if (!sizes_on_all_ranks_.empty()) return sizes_on_all_ranks_;
  std::vector<double> sizes(classes(), 0);
  for (const Vertex label : class_of_row_) ++sizes[label];
  return sizes;
}

}  // namespace eigenweave
