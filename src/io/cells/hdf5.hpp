#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <eigenweave/input/data.hpp>

#include "io/row_window.hpp"

namespace eigenweave::io {

class Hdf5Turn;

/// A group, an array or an attribute of an HDF5 file. Nothing is read until it is asked for, and whatever the library
/// cannot read is refused by its name.
class Hdf5Node {
 public:
  /// The root group. No other thread can use HDF5 while any node of the file lives.
  static Hdf5Node open(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  bool is_group() const;
  std::vector<std::string> members() const;

  std::optional<Hdf5Node> find(const std::string& path) const;
  std::optional<Hdf5Node> attribute(const std::string& name) const;
  /// Refuses a file that lacks it.
  Hdf5Node operator[](const std::string& path) const;

  /// An array cut to a window of its first axis, or a group whose arrays will be.
  Hdf5Node within(std::optional<RowWindow> window) const;

  std::vector<Index> shape() const;
  bool holds_text() const;
  /// As double, float, Index or Vertex, in stored order.
  template <class T>
  Buffer<T> numbers(const Job& job) const;
  std::vector<std::string> texts(const Job& job) const;

  /// An array of one or two axes, in the narrowest precision that holds it.
  Data matrix(const Job& job) const;
  /// A group of data, indices and indptr, as SciPy holds compressed rows. `rows` counts those outside a window too.
  Sparse compressed_rows(Index rows, Index cols, const Job& job) const;

 private:
  using Handle = std::shared_ptr<const std::int64_t>;

  Hdf5Node(std::shared_ptr<Hdf5Turn> turn, Handle id, std::string name)
      : turn_(std::move(turn)), id_(std::move(id)), name_(std::move(name)) {}

  Handle own(std::int64_t id) const;
  void expect(bool sound) const;
  bool is_attribute() const;
  Handle type() const;
  std::vector<Index> whole_shape() const;
  Index count(double bytes_each, const Job& job) const;
  void read(std::int64_t type, void* out) const;

  std::shared_ptr<Hdf5Turn> turn_;
  Handle id_;
  std::string name_;
  std::optional<RowWindow> window_;
};

}  // namespace eigenweave::io
