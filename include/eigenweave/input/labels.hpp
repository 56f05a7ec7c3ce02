#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <eigenweave/core/ranks.hpp>

namespace eigenweave {

/// A class for each row. Classes are matched by name, so the integer 7 and the string "7" are one class.
class Labels {
 public:
  /// No labels, as an unlabelled input has.
  Labels() = default;
  /// Takes each row's class by its name.
  explicit Labels(std::span<const std::string> name_of_row);

  /// Takes each row's class from any range of strings or numbers, an Eigen vector included.
  template <class Values>
  static Labels from(const Values& values) {
    if constexpr (std::is_same_v<Values, Labels>) {
      return values;
    } else {
      std::vector<std::string> names;
      for (const auto& value : values) {
        using Value = std::remove_cvref_t<decltype(value)>;
        if constexpr (std::is_convertible_v<Value, std::string_view>) {
          names.emplace_back(value);
        } else if constexpr (std::is_floating_point_v<Value>) {
          names.push_back(name_of(value));
        } else {
          names.push_back(std::to_string(static_cast<long long>(value)));
        }
      }
      return Labels(names);
    }
  }

  /// Whether no row has a label.
  bool empty() const { return class_of_row_.empty(); }
  /// How many rows are labelled.
  Index rows() const { return std::ssize(class_of_row_); }
  /// How many classes are named, even those that have no row here.
  Index classes() const { return std::ssize(names_); }
  /// Each row's class, from 0. Classes are numbered in the order of their names, whatever the order of the rows.
  std::span<const Vertex> class_of_row() const { return class_of_row_; }
  /// What each class is called, by its number.
  const std::vector<std::string>& names() const { return names_; }

  /// The given rows' labels, with every class keeping its number.
  Labels select(std::span<const Vertex> rows) const;
  /// These labels, numbered among the classes of both sets, so that numbers can be compared across two views.
  Labels numbered_with(const Labels& other) const;
  /// These rows' labels and then those of `other`. The two must be numbered alike.
  Labels followed_by(const Labels& other) const {
    Labels both = *this;
    both.class_of_row_.insert(both.class_of_row_.end(), other.class_of_row_.begin(), other.class_of_row_.end());
    return both;
  }

  /// These labels as one rank's part of all. Every rank must have numbered its own alike.
  Labels as_part_of(const Ranks& ranks) const;

  /// How many rows each class has, which may be none. For a rank's part they are those of all ranks.
  std::vector<double> class_sizes() const;

 private:
  static std::string name_of(double value);

  std::vector<Vertex> class_of_row_;
  std::vector<std::string> names_;
  std::vector<double> sizes_on_all_ranks_;  // Empty unless these are one rank's part.
};

/// How many classes have rows in more than one of the views, which must be numbered alike.
inline Index count_shared_classes(std::span<const Labels> views) {
  std::vector<Index> holders(views.front().classes(), 0);
  for (const Labels& view : views) {
    const std::vector<double> sizes = view.class_sizes();
    for (std::size_t label = 0; label < sizes.size(); ++label) holders[label] += sizes[label] > 0 ? 1 : 0;
  }
  return std::count_if(holders.begin(), holders.end(), [](Index count) { return count > 1; });
}

}  // namespace eigenweave
