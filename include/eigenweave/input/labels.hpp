#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <eigenweave/core/index.hpp>

namespace eigenweave {

/// A class for each row. Classes are matched by name, so the integer 7 and the string "7" are one class.
class Labels {
 public:
  Labels() = default;
  explicit Labels(std::span<const std::string> name_of_row);

  /// From any range of strings or numbers, an Eigen vector included.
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

  bool empty() const { return class_of_row_.empty(); }
  Index rows() const { return std::ssize(class_of_row_); }
  Index classes() const { return std::ssize(names_); }
  /// Classes are numbered in the order of their names, so the order of the rows does not matter.
  std::span<const Vertex> class_of_row() const { return class_of_row_; }
  const std::vector<std::string>& names() const { return names_; }

  /// The given rows' labels, with every class keeping its number.
  Labels select(std::span<const Vertex> rows) const;
  /// The same labels, numbered among the classes of both, so that numbers can be compared across two views.
  Labels numbered_with(const Labels& other) const;
  /// How many classes have rows both here and there. The two must be numbered alike.
  Index classes_shared_with(const Labels& other) const;

 private:
  static std::string name_of(double value);

  std::vector<Vertex> class_of_row_;
  std::vector<std::string> names_;
};

}  // namespace eigenweave
