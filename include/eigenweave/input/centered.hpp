#pragma once

#include <span>
#include <vector>

#include <eigenweave/input/columns.hpp>

namespace eigenweave {

/// A data matrix after a Centering, called Z below, which is never stored: dense data is centred a block at a time, and
/// sparse data stays sparse. Z has this rank's rows, and each sum over rows covers those of all the job's ranks.
class Centered {
 public:
  /// Sees `data` through a centring with one mean and one factor for each column.
  Centered(Data data, Centering centering, const Job& job);

  /// The height of Z: one row a sample.
  Index rows() const { return data_.rows(); }
  /// The width of Z: one column a feature.
  Index cols() const { return data_.cols(); }
  /// Whether the data is stored as compressed rows.
  bool is_sparse() const { return data_.sparse() != nullptr; }
  /// Whether the data has only a float's digits.
  bool came_as_floats() const { return data_.came_as_floats(); }
  /// Whether the data is dense with contiguous columns.
  bool is_by_column() const;
  /// The means and factors that turn the data into Z.
  const Centering& centering() const { return centering_; }

  /// Writes the block of Z with that corner. `out` needs contiguous rows, and whole ones if the data is sparse; if
  /// `is_by_column`, contiguous columns serve too.
  void read(Index top, Index left, View<double> out) const;

  /// The product Z * right.
  Array<double> times(ConstView right, const Job& job) const;
  /// The product Z' * right.
  Array<double> transposed_times(ConstView right, const Job& job) const;
  /// The product Z' Z * right, without forming Z' Z.
  Array<double> column_products_times(ConstView right, const Job& job) const;
  /// Z' Z, the inner products of the columns.
  Array<double> column_products(const Job& job) const;
  /// Z' times the Z of `other`, which must have as many rows.
  Array<double> column_products(const Centered& other, const Job& job) const;
  /// Z Z', the inner products of the rows.
  Array<double> row_products(const Job& job) const;
  /// The diagonal of Z Z'.
  std::vector<double> squared_row_norms(const Job& job) const;
  /// A matrix whose row g is the sum of Z's rows in group g.
  Array<double> group_sums(std::span<const Vertex> group_of_row, Index groups, const Job& job) const;

 private:
  // Z' times a matrix that is made a strip of rows at a time.
  Array<double> sparse_transposed_times(Index width, const Job& job,
                                        FunctionRef<void(Index, View<double>)> write_strip) const;
  // Null unless BLAS may take the data as it is.
  const Dense<double>* mild_data() const { return centering_.is_mild ? data_.dense<double>() : nullptr; }

  Data data_;  // If sparse, Z is it times `scales_`, less `shift_`, in every row.
  Centering centering_;
  std::vector<double> scales_;
  std::vector<double> shift_;
};

}  // namespace eigenweave
