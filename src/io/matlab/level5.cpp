#include "io/matlab/level5.hpp"

#include <matio.h>
#include <zlib.h>

#include <map>

#include "io/inflater.hpp"

namespace eigenweave::io {
namespace {

constexpr Index header_size = 128;
constexpr Index tag_size = 8;

struct Part {
  std::uint32_t type;
  Bytes content;
};

std::uint32_t take_word(Bytes& rest, std::endian order) {
  return load<std::uint32_t>(rest.take(sizeof(std::uint32_t), "a MATLAB tag").view.data(), order);
}

std::endian take_header(Bytes& file) {
  return file.take(header_size, "the MATLAB header").view.ends_with("IM") ? std::endian::little : std::endian::big;
}

Part take_variable(Bytes& rest, std::endian order) {
  const std::uint32_t type = take_word(rest, order);
  return {type, rest.take(take_word(rest, order), "a MATLAB variable")};
}

// Within a variable, a part is padded to eight bytes, and one of up to four bytes may have its size in its type's word.
Part take_part(Bytes& rest, std::endian order) {
  const Index before = rest.size();
  const std::uint32_t first = take_word(rest, order);
  const std::uint32_t size = first >> 16U != 0 ? first >> 16U : take_word(rest, order);
  Part part{first & 0xffffU, rest.take(size, "a MATLAB variable")};
  const Index used = before - rest.size();
  rest.view.remove_prefix(std::min(rest.size(), tag_size * groups_of(tag_size, used) - used));
  return part;
}

[[noreturn]] void refuse_damaged(std::string_view cause) { refuse("is a damaged MATLAB file: ", cause); }

// Fills `plain`, and returns how many packed bytes that took.
std::size_t inflate_start(std::string_view packed, std::span<char> plain) {
  uLong made = plain.size();
  uLong used = packed.size();
  const int status =
      uncompress2(reinterpret_cast<Bytef*>(plain.data()), &made, reinterpret_cast<const Bytef*>(packed.data()), &used);
  if (status != Z_BUF_ERROR || made != plain.size()) refuse_damaged("a compressed variable fails its check");
  return used;
}

Bytes inflated(std::string_view packed, std::endian order, const Job& job) {
  Buffer<char> plain(tag_size);
  inflate_start(packed, plain);
  const Index size = tag_size + load<std::uint32_t>(&plain[sizeof(std::uint32_t)], order);
  if (size > best_compression * std::ssize(packed)) refuse_damaged("a variable promises more than it holds");
  job.require_memory(static_cast<double>(size), "the matrix", "use fewer rows or columns");
  plain.resize(size);
  const bool whole = libdeflate_zlib_decompress(Inflater().get(), packed.data(), packed.size(), plain.data(),
                                                plain.size(), nullptr) == LIBDEFLATE_SUCCESS;
  // Some versions of MATLAB leave a stream without its end, which only the slower zlib can tell from damage.
  if (!whole && inflate_start(packed, plain) != packed.size()) refuse_damaged("a compressed variable is too long");
  return share_bytes(std::move(plain));
}

}  // namespace

Element matlab_element(int type, std::endian order) {
  const std::map<int, Element> elements = {{MAT_T_DOUBLE, {'f', 8}}, {MAT_T_SINGLE, {'f', 4}}, {MAT_T_INT8, {'i', 1}},
                                           {MAT_T_INT16, {'i', 2}},  {MAT_T_INT32, {'i', 4}},  {MAT_T_INT64, {'i', 8}},
                                           {MAT_T_UINT8, {'u', 1}},  {MAT_T_UINT16, {'u', 2}}, {MAT_T_UINT32, {'u', 4}},
                                           {MAT_T_UINT64, {'u', 8}}};
  if (!elements.contains(type)) refuse("holds a variable that is not made of numbers");
  return {elements.at(type).kind, elements.at(type).size, order};
}

Index count_variables(Bytes file) {
  const Bytes whole = file;
  const std::endian order = take_header(file);
  const auto objects = load<std::int64_t>(whole.view.data() + 116, order);
  Index count = 0;
  for (; file.size() > 0 && whole.size() - file.size() != objects; ++count) take_variable(file, order);
  return count;
}

Level5Variable::Level5Variable(Bytes file, Index position, const Job& job) : order_(take_header(file)) {
  Part variable = take_variable(file, order_);
  for (Index skipped = 0; skipped < position; ++skipped) variable = take_variable(file, order_);
  if (variable.type == MAT_T_COMPRESSED) {
    Bytes plain = inflated(variable.content.view, order_, job);
    variable = take_variable(plain, order_);
  }
  content_ = variable.content;
}

RawArray Level5Variable::numbers() const {
  Bytes rest = content_;
  take_part(rest, order_);  // The flags.
  std::vector<Index> shape;
  for (Bytes lengths = take_part(rest, order_).content; lengths.size() > 0;)
    shape.push_back(take_word(lengths, order_));
  take_part(rest, order_);  // The name.
  const Part values = take_part(rest, order_);
  RawArray array(values.content, matlab_element(static_cast<int>(values.type), order_), shape,
                 Order::first_axis_fastest);
  if (array.bytes.size() != values.content.size()) refuse_damaged("a variable holds more values than its shape");
  return array;
}

}  // namespace eigenweave::io
