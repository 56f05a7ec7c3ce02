#include "io/cells/hdf5.hpp"

#include "io/hdf5_turn.hpp"
#include "io/raw_array.hpp"
#include "io/sparse_rows.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

// HDF5's macros for its constants call the library by name, so the variables behind them are used.
template <class T>
hid_t native_type() {
  if (std::is_integral_v<T>) return sizeof(T) == 4 ? HDF5(H5T_NATIVE_INT32_g) : HDF5(H5T_NATIVE_INT64_g);
  return sizeof(T) == 4 ? HDF5(H5T_NATIVE_FLOAT_g) : HDF5(H5T_NATIVE_DOUBLE_g);
}

template <class T>
Dense<T> as_rows(Buffer<T> values, Index rows) {
  const auto owner = std::make_shared<const Buffer<T>>(std::move(values));
  return {{owner->data(), rows, std::ssize(*owner) / rows}, owner};
}

}  // namespace

Hdf5Node Hdf5Node::open(const std::filesystem::path& path) {
  Hdf5Node file(std::make_shared<Hdf5Turn>(), nullptr, "");
  constexpr unsigned read_only = 0;
  const hid_t id = HDF5(H5Fopen)(path.c_str(), read_only, H5P_DEFAULT);
  if (id < 0) refuse("is an HDF5 file that is cut short, damaged, or being written by another program");
  file.id_ = file.own(id);
  return file;
}

void Hdf5Node::expect(bool sound) const {
  if (!sound) refuse("is damaged or laid out in an unknown way: ", shown(name_), " cannot be read");
}

Hdf5Node::Handle Hdf5Node::own(hid_t id) const {
  expect(id >= 0);
  return {new hid_t(id), [release = &HDF5(H5Idec_ref)](const hid_t* held) {
            release(*held);
            delete held;
          }};
}

bool Hdf5Node::is_group() const { return HDF5(H5Iget_type)(*id_) == H5I_GROUP; }

bool Hdf5Node::is_attribute() const { return HDF5(H5Iget_type)(*id_) == H5I_ATTR; }

std::vector<std::string> Hdf5Node::members() const {
  H5G_info_t group{};
  expect(HDF5(H5Gget_info)(*id_, &group) >= 0);
  std::vector<std::string> names;
  for (hsize_t i = 0; i < group.nlinks; ++i) {
    const auto copy_name = [&](char* out, std::size_t room) {
      return HDF5(H5Lget_name_by_idx)(*id_, ".", H5_INDEX_NAME, H5_ITER_INC, i, out, room, H5P_DEFAULT);
    };
    const auto length = copy_name(nullptr, 0);
    expect(length >= 0);
    copy_name(names.emplace_back(length, '\0').data(), length + 1);
  }
  return names;
}

std::optional<Hdf5Node> Hdf5Node::find(const std::string& path) const {
  const hid_t id = HDF5(H5Oopen)(*id_, path.c_str(), H5P_DEFAULT);
  if (id < 0) return {};
  return Hdf5Node(turn_, own(id), name_.empty() ? path : name_ + '/' + path).within(window_);
}

std::optional<Hdf5Node> Hdf5Node::attribute(const std::string& name) const {
  const hid_t id = HDF5(H5Aopen)(*id_, name.c_str(), H5P_DEFAULT);
  if (id < 0) return {};
  return Hdf5Node(turn_, own(id), name_ + '/' + name);
}

Hdf5Node Hdf5Node::operator[](const std::string& path) const {
  const auto member = find(path);
  if (!member) refuse("is damaged or laid out in an unknown way: it lacks ", shown(name_ + '/' + path));
  return *member;
}

Hdf5Node::Handle Hdf5Node::type() const { return own((is_attribute() ? HDF5(H5Aget_type) : HDF5(H5Dget_type))(*id_)); }

bool Hdf5Node::holds_text() const { return HDF5(H5Tget_class)(*type()) == H5T_STRING; }

Hdf5Node Hdf5Node::within(std::optional<RowWindow> window) const {
  Hdf5Node node = *this;
  node.window_ = window;
  return node;
}

std::vector<Index> Hdf5Node::shape() const {
  std::vector<Index> lengths = whole_shape();
  if (!window_) return lengths;
  expect(!lengths.empty() && window_->first >= 0 && window_->count >= 0 &&
         window_->count <= lengths.front() - window_->first);
  lengths.front() = window_->count;
  return lengths;
}

std::vector<Index> Hdf5Node::whole_shape() const {
  const Handle space = own((is_attribute() ? HDF5(H5Aget_space) : HDF5(H5Dget_space))(*id_));
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  const int rank = HDF5(H5Sget_simple_extent_dims)(*space, lengths.data(), nullptr);
  expect(rank >= 0 && HDF5(H5Sget_simple_extent_type)(*space) != H5S_NULL);
  std::vector<Index> shape(lengths.begin(), lengths.begin() + rank);
  expect(std::ranges::all_of(shape, [](Index length) { return length >= 0; }));
  return shape;
}

Index Hdf5Node::count(double bytes_each, const Job& job) const {
  double count = 1;
  for (const Index length : shape()) count = std::min(count * static_cast<double>(length), 0x1p100);
  job.require_memory(count * bytes_each, shown(name_), "choose a smaller matrix with --variable, or use fewer cells");
  return static_cast<Index>(count);
}

void Hdf5Node::read(hid_t type, void* out) const {
  if (is_attribute()) return expect(HDF5(H5Aread)(*id_, type, out) >= 0);
  const Handle in_file = own(HDF5(H5Dget_space)(*id_));
  const std::vector<Index> wanted = shape();
  const std::vector<hsize_t> lengths(wanted.begin(), wanted.end());
  if (window_) {
    const std::array<hsize_t, H5S_MAX_RANK> corner{static_cast<hsize_t>(window_->first)};
    expect(HDF5(H5Sselect_hyperslab)(*in_file, H5S_SELECT_SET, corner.data(), nullptr, lengths.data(), nullptr) >= 0);
  }
  const Handle in_memory = own(HDF5(H5Screate_simple)(static_cast<int>(lengths.size()), lengths.data(), nullptr));
  if (HDF5(H5Dread)(*id_, type, *in_memory, *in_file, H5P_DEFAULT, out) >= 0) return;
  if (HDF5(H5Pall_filters_avail)(*own(HDF5(H5Dget_create_plist)(*id_))) == 0) {
    refuse("packs ", shown(name_), " in a way that HDF5 lacks, such as lzf; save it with compression='gzip'");
  }
  expect(false);
}

template <class T>
Buffer<T> Hdf5Node::numbers(const Job& job) const {
  Buffer<T> values(count(sizeof(T), job));
  if (!values.empty()) read(native_type<T>(), values.data());
  job.poll();
  return values;
}

template Buffer<double> Hdf5Node::numbers(const Job&) const;
template Buffer<float> Hdf5Node::numbers(const Job&) const;
template Buffer<Index> Hdf5Node::numbers(const Job&) const;
template Buffer<Vertex> Hdf5Node::numbers(const Job&) const;

std::vector<std::string> Hdf5Node::texts(const Job& job) const {
  expect(holds_text());
  const Handle stored = type();
  const std::size_t width = HDF5(H5Tget_size)(*stored);
  std::vector<std::string> texts(count(static_cast<double>(2 * width + sizeof(std::string)), job));
  if (texts.empty()) return texts;
  if (HDF5(H5Tis_variable_str)(*stored) > 0) {
    std::vector<char*> pointers(texts.size());
    read(*stored, pointers.data());
    auto& release = HDF5(H5free_memory);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (pointers[i] != nullptr) texts[i] = pointers[i];
      release(pointers[i]);
    }
    return texts;
  }
  Buffer<char> padded(texts.size() * width);
  read(*stored, padded.data());
  for (std::size_t i = 0; i < texts.size(); ++i)
    texts[i].assign(&padded[i * width], strnlen(&padded[i * width], width));
  return texts;
}

Data Hdf5Node::matrix(const Job& job) const {
  const std::vector<Index> lengths = shape();
  if (lengths.empty() || lengths.size() > 2 || holds_text()) refuse(shown(name_), " is not a matrix of numbers");
  check_size(static_cast<double>(lengths.front()), static_cast<double>(lengths.back()));
  const Handle stored = type();
  const bool narrow = HDF5(H5Tget_size)(*stored) <= (HDF5(H5Tget_class)(*stored) == H5T_FLOAT ? 4 : 2);
  if (narrow) return as_rows(numbers<float>(job), lengths.front());
  return as_rows(numbers<double>(job), lengths.front());
}

Sparse Hdf5Node::compressed_rows(Index rows, Index cols, const Job& job) const {
  std::optional<RowWindow> bounds;
  std::optional<RowWindow> entries;
  if (window_) bounds = {window_->first, window_->count + 1};
  Buffer<Index> starts = (*this)["indptr"].within(bounds).numbers<Index>(job);
  if (window_) {
    expect(starts.front() >= 0 && std::ranges::is_sorted(starts));
    entries = {starts.front(), starts.back() - starts.front()};
    for (Index& start : starts) start -= entries->first;
  }
  const Hdf5Node values = (*this)["data"].within(entries);
  values.count(sizeof(double) + sizeof(Vertex), job);
  return checked_rows(
      window_ ? window_->count : rows,
      {cols, std::move(starts), (*this)["indices"].within(entries).numbers<Vertex>(job), values.numbers<double>(job)},
      job);
}

}  // namespace eigenweave::io
