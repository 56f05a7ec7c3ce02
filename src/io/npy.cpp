#include <cstdint>
#include <limits>

#include "io/formats.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

[[noreturn]] void refuse_header(std::string_view key) {
  refuse("is damaged: its .npy header has no valid '", key, '\'');
}

std::string_view take_header(Bytes& bytes) {
  const auto take = [&](double count) { return bytes.take(count, "the header").view; };
  const std::string_view start = take(npy_magic.size() + 2);
  if (!start.starts_with(npy_magic)) refuse("is not a NumPy array");
  const bool first_version = start[npy_magic.size()] == 1;
  return take(first_version ? load<std::uint16_t>(take(2).data()) : load<std::uint32_t>(take(4).data()));
}

// What follows a key in the header, which is a Python dictionary.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) refuse_header(key);
  return trimmed(header.substr(colon + 1));
}

Element element_of(std::string_view header) {
  const std::string_view value = value_of(header, "descr");
  if (value.starts_with('[')) refuse("holds records with named fields; save a plain array of numbers");
  if (value.size() < 4) refuse_header("descr");
  const char kind = value[2];
  const auto size = parse_count(value.substr(3, value.find(value.front(), 1) - 3));
  if (kind == 'O') refuse("holds pickled Python objects; save a plain array of numbers");
  if (!size || *size == 0 || *size > std::numeric_limits<Vertex>::max()) {
    refuse("holds values of type ", shown(value.substr(1, 3)), "; save a plain array of numbers");
  }
  return {kind, kind == 'U' ? 4 * *size : *size, value[1] == '>' ? std::endian::big : std::endian::little};
}

std::vector<Index> shape_of(std::string_view header) {
  std::string_view rest = value_of(header, "shape");
  if (!rest.starts_with('(') || rest.find(')') == std::string_view::npos) refuse_header("shape");
  rest = trimmed(rest.substr(1, rest.find(')') - 1));
  constexpr std::size_t most_axes = 64;
  std::vector<Index> shape;
  while (!rest.empty()) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    std::string_view digits = trimmed(rest.substr(0, comma));
    if (digits.ends_with('L')) digits.remove_suffix(1);  // Python 2's long integers.
    const auto length = parse_count(digits);
    if (!length || shape.size() == most_axes) refuse_header("shape");
    shape.push_back(*length);
    rest = trimmed(rest.substr(std::min(comma + 1, rest.size())));
  }
  return shape;
}

template <class T>
void write_as(Sink sink, const Data& data, std::optional<Index> rows_in_all, const Job& job) {
  if (rows_in_all) sink(npy_header(text("<f", sizeof(T)), {*rows_in_all, data.cols()}));
  const Index grain = grain_for(data.cols());
  for (Index first = 0; first < data.rows(); first += grain) {
    Array<double> rows(std::min(grain, data.rows() - first), data.cols());
    data.read_rows(first, rows);
    sink(bytes_of(Array<T>(rows.view()).values()));
    job.poll();
  }
}

}  // namespace

std::string npy_header(std::string_view type, const std::vector<Index>& shape) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = npy_magic.size() + 4;
  std::string dictionary = text("{'descr': '", type, "', 'fortran_order': False, 'shape': (");
  for (const Index length : shape) dictionary += text(length, ", ");
  dictionary += "), }";
  dictionary.append(alignment - 1 - (preamble + dictionary.size()) % alignment, ' ').push_back('\n');
  return text(npy_magic, '\1', '\0', static_cast<char>(dictionary.size()), '\0', dictionary);
}

std::vector<Index> npy_shape(Bytes start) { return shape_of(take_header(start)); }

RawArray parse_npy(Bytes bytes) {
  const std::string_view header = take_header(bytes);
  const Element element = element_of(header);
  const bool fortran = value_of(header, "fortran_order").starts_with("True");
  return {bytes, element, shape_of(header), fortran ? Order::first_axis_fastest : Order::last_axis_fastest};
}

void write_npy(Sink sink, const Data& data, std::optional<Index> rows_in_all, const Job& job) {
  if (data.dense<float>() != nullptr) {
    write_as<float>(sink, data, rows_in_all, job);
  } else {
    write_as<double>(sink, data, rows_in_all, job);
  }
}

}  // namespace eigenweave::io
