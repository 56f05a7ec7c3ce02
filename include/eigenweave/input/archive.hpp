#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include <eigenweave/core/error.hpp>
#include <eigenweave/input/data.hpp>

namespace eigenweave {

/// A model as named texts and matrices, which is what a model file stores. Getters throw InvalidInput when an entry is
/// missing or has another type or shape.
class Archive {
 public:
  /// What one entry holds: a text or a matrix.
  using Value = std::variant<std::string, Dense<double>, Dense<float>, Dense<Vertex>, Dense<Index>>;
  static constexpr Index any_size = -1;  ///< In place of a getter's size, accepts whatever is stored.

  /// Everything stored, sorted by name.
  const std::map<std::string, Value>& entries() const { return entries_; }
  /// Whether an entry has exactly this name.
  bool has(const std::string& name) const { return entries_.contains(name); }

  /// Stores a text or a matrix, in place of any entry of that name.
  void put(const std::string& name, Value value) { entries_[name] = std::move(value); }
  /// Stores a number as a 1 x 1 matrix.
  void put_number(const std::string& name, double number) { put(name, share(Array<double>(1, 1, number))); }
  /// Stores a copy of contiguous numbers as one column.
  template <class Values>
  void put_list(const std::string& name, const Values& values) {
    put(name, share(Array<std::remove_cv_t<typename Values::value_type>>(as_column(values))));
  }
  /// Stores strings, which must hold no zero byte, as one text.
  void put_names(const std::string& name, std::span<const std::string> names);
  /// Stores compressed rows as several entries under "name/".
  void put_sparse(const std::string& name, SparseView sparse);
  /// Stores a dense or sparse matrix in its own precision.
  void put_data(const std::string& name, const Data& data);
  /// Stores a part's entries under "name/".
  void put_part(const std::string& name, const Archive& part);

  /// The string that put() stored.
  const std::string& text(const std::string& name) const { return get<std::string>(name); }
  /// The value that put_number() stored.
  double number(const std::string& name) const { return matrix<double>(name, 1, 1).view(0, 0); }
  /// A stored number that must be whole, and from 0 to `most`.
  Index count(const std::string& name, Index most) const;
  /// The matrix that put() stored, which must have the scalar T and any size that is given.
  template <class T>
  const Dense<T>& matrix(const std::string& name, Index rows = any_size, Index cols = any_size) const {
    const auto& dense = get<Dense<T>>(name);
    expect((rows == any_size || dense.view.rows == rows) && (cols == any_size || dense.view.cols == cols), name);
    return dense;
  }
  /// A copy of the values that put_list() stored.
  template <class T>
  std::vector<T> list(const std::string& name, Index size = any_size) const {
    const View<const T> column = matrix<T>(name, size, 1).view;
    std::vector<T> values(column.rows);
    copy(column, as_column(values));
    return values;
  }
  /// A stored list of row numbers, which must be from 0 to below `bound`.
  std::vector<Vertex> vertices(const std::string& name, Index bound, Index size = any_size) const;
  /// The strings that put_names() stored.
  std::vector<std::string> names(const std::string& name) const;
  /// The matrix that put_sparse() stored.
  Sparse sparse(const std::string& name) const;
  /// The matrix that put_data() stored.
  Data data(const std::string& name) const;
  /// The entries under "name/", without that prefix. It is empty if there are none.
  Archive part(const std::string& name) const;

  /// Refuses the archive, naming the entry, unless `sound`.
  static void expect(bool sound, const std::string& name);

 private:
  template <class T>
  const T& get(const std::string& name) const {
    const auto entry = entries_.find(name);
    expect(entry != entries_.end() && std::holds_alternative<T>(entry->second), name);
    return std::get<T>(entry->second);
  }

  std::map<std::string, Value> entries_;
};

/// Stores a report, but for its stage times, so that the same fit saves the same bytes.
void put_report(Archive& archive, const Report& report);
/// The report that put_report() stored. Throws InvalidInput if it is damaged.
Report report_from(const Archive& archive);

}  // namespace eigenweave
