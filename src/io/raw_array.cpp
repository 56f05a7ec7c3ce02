#include "io/raw_array.hpp"

#include <cmath>
#include <cstdint>
#include <iomanip>
#include <limits>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

struct Half {
  std::uint16_t bits;

  explicit operator float() const {
    const auto exponent = static_cast<int>((bits >> 10U) & 31U);
    const auto fraction = static_cast<float>(bits & 1023U);
    float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VALF : NAN;
    return (bits >> 15U) != 0 ? -size : size;
  }
};

// Calls `use` with a zero of the element's C++ type.
template <class Use>
auto with_type(const Element& element, const Use& use) {
  const auto is = [&](char kind, Index size) { return element.kind == kind && element.size == size; };
  if (is('f', 8)) return use(double{});
  if (is('f', 4)) return use(float{});
  if (is('f', 2)) return use(Half{});
  if (is('f', sizeof(long double))) return use(0.0L);
  if (is('u', 1) || is('b', 1)) return use(std::uint8_t{});
  if (is('u', 2)) return use(std::uint16_t{});
  if (is('u', 4)) return use(std::uint32_t{});
  if (is('u', 8)) return use(std::uint64_t{});
  if (is('i', 1)) return use(std::int8_t{});
  if (is('i', 2)) return use(std::int16_t{});
  if (is('i', 4)) return use(std::int32_t{});
  if (is('i', 8)) return use(std::int64_t{});
  refuse("holds ", element.kind == 'c' ? "complex numbers" : "values that are not plain numbers",
         "; save an array of real numbers");
}

template <class T>
Storage<T> decode(const RawArray& array, Index position) {
  return static_cast<Storage<T>>(load<T>(array.bytes.view.data() + position * sizeof(T), array.element.order));
}

// The one stride that walks all of `axes` in flattened order, if there is one.
std::optional<Index> common_stride(std::span<const Axis> axes) {
  for (std::size_t i = 1; i < axes.size(); ++i) {
    if (axes[i - 1].stride != axes[i].stride * axes[i].length) return {};
  }
  return axes.empty() ? 1 : axes.back().stride;
}

std::vector<Index> flattened_offsets(std::span<const Axis> axes) {
  std::vector<Index> offsets = {0};
  for (const Axis& axis : axes) {
    std::vector<Index> finer;
    for (const Index offset : offsets) {
      for (Index step = 0; step < axis.length; ++step) finer.push_back(offset + step * axis.stride);
    }
    offsets = std::move(finer);
  }
  return offsets;
}

template <class T>
Data to_data(const RawArray& array, RowWindow window, const Job& job) {
  const Axis samples{window.count, array.axes.front().stride};
  const Index start = window.first * samples.stride;
  const auto features = std::span(array.axes).subspan(1);
  const Index cols = array.bytes.size() / array.element.size / array.axes.front().length;
  const auto stride = common_stride(features);
  if constexpr (std::is_same_v<T, Storage<T>>) {
    const char* first = array.bytes.view.data();
    const bool aligned = reinterpret_cast<std::uintptr_t>(first) % alignof(T) == 0;
    if (stride && aligned && array.element.order == std::endian::native) {
      const auto* values = reinterpret_cast<const T*>(first) + start;
      return Dense<T>{{values, samples.length, cols, samples.stride, *stride}, array.bytes.owner};
    }
  }
  job.require_memory(static_cast<double>(cols * (samples.length * sizeof(Storage<T>) + sizeof(Index))), "the matrix",
                     "use fewer rows or columns");
  const std::vector<Index> offsets = stride == 1 ? std::vector<Index>() : flattened_offsets(features);
  Array<Storage<T>> matrix(samples.length, cols);
  job.parallel_for(samples.length, 16 * grain_for(cols), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index j = 0; j < cols; ++j) {
        matrix(i, j) = decode<T>(array, start + i * samples.stride + (offsets.empty() ? j : offsets[j]));
      }
    }
  });
  return matrix;
}

std::optional<ImageShape> image_shape_of(std::span<const Axis> axes) {
  const Index channels = axes.size() == 4 ? axes[3].length : 1;
  if (axes.size() < 3 || axes.size() > 4 || (channels != 1 && channels != 3)) return {};
  return ImageShape{axes[1].length, axes[2].length, channels};
}

template <class T>
T narrowed(double value) {
  if constexpr (std::is_floating_point_v<T>) return value;
  return value >= 0 && value < static_cast<double>(std::numeric_limits<T>::max()) ? static_cast<T>(value) : -1;
}

}  // namespace

RawArray::RawArray(Bytes content, Element type, std::span<const Index> shape, Order order) : element(type) {
  double count = 1;
  for (const Index length : shape) count = std::min(count * static_cast<double>(length), 0x1p100);
  bytes = content.take(count * static_cast<double>(type.size), text("its ", describe_shape(shape), " values"));
  axes.resize(std::max<std::size_t>(shape.size(), 1), Axis{1, 1});
  Index stride = bytes.view.empty() ? 0 : 1;  // Beside a length of zero, the others could overflow.
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const std::size_t axis = order == Order::first_axis_fastest ? i : shape.size() - 1 - i;
    axes[axis] = {shape[axis], stride};
    stride *= shape[axis];
  }
}

Data RawArray::rows_in(RowWindow window, const Job& job) const {
  return with_type(element, [&](auto zero) {
    const auto rows = static_cast<double>(axes.front().length);
    check_size(rows, static_cast<double>(bytes.size()) / sizeof(zero) / std::max(rows, 1.0));
    return to_data<decltype(zero)>(*this, window, job);
  });
}

Dataset RawArray::to_dataset(std::string_view format, const Job& job) const {
  return {.data = rows_in({0, axes.front().length}, job), .image = image_shape_of(axes), .format = std::string(format)};
}

template <class T>
Buffer<T> RawArray::to_list(const Job& job) const {
  return with_type(element, [&](auto zero) {
    const Index count = bytes.size() / element.size;
    job.require_memory(static_cast<double>(count) * sizeof(T), "the matrix", "use fewer entries");
    Buffer<T> values(count);
    job.parallel_for(count, 1 << 18, [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) values[i] = narrowed<T>(decode<decltype(zero)>(*this, i));
    });
    return values;
  });
}

template Buffer<double> RawArray::to_list(const Job&) const;
template Buffer<Index> RawArray::to_list(const Job&) const;
template Buffer<Vertex> RawArray::to_list(const Job&) const;

void check_size(double rows, double cols) {
  constexpr Vertex most = std::numeric_limits<Vertex>::max();
  if (rows < 1 || cols < 1) refuse("holds an empty matrix, with no ", rows < 1 ? "rows" : "columns");
  if (rows > most || cols > most) {
    refuse(std::setprecision(15), "is ", rows, " x ", cols, "; the limit is ", most, " rows and columns");
  }
}

std::string describe_shape(std::span<const Index> shape) {
  std::vector<std::string> lengths;
  for (const Index length : shape) lengths.push_back(std::to_string(length));
  return shape.empty() ? "1" : joined(lengths, " x ");
}

}  // namespace eigenweave::io
