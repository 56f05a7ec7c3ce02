#include "kernels/relaxation.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/relaxation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

// Whether any lane of the vertex fell.
template <class T>
HWY_INLINE bool relax_vertex(const Sparse& lengths, Vertex vertex, T* table) {
  const hn::CappedTag<T, 16> tag;
  constexpr Index lanes = hn::MaxLanes(tag);
  constexpr Index vectors = std::min<Index>(8, path_lanes / lanes);
  auto fell = hn::Lt(hn::Zero(tag), hn::Zero(tag));
  for (Index first = 0; first < path_lanes; first += vectors * lanes) {
    T* own = table + vertex * path_lanes + first;
    decltype(hn::Zero(tag)) best[vectors];
    for (Index v = 0; v < vectors; ++v) best[v] = hn::LoadU(tag, own + v * lanes);
    for (Index at = lengths.starts[vertex]; at < lengths.starts[vertex + 1]; ++at) {
      const T* other = table + lengths.columns[at] * path_lanes + first;
      const auto length = hn::Set(tag, static_cast<T>(lengths.values[at]));
      for (Index v = 0; v < vectors; ++v)
        best[v] = hn::Min(best[v], hn::Add(length, hn::LoadU(tag, other + v * lanes)));
    }
    for (Index v = 0; v < vectors; ++v) {
      fell = hn::Or(fell, hn::Lt(best[v], hn::LoadU(tag, own + v * lanes)));
      hn::StoreU(best[v], tag, own + v * lanes);
    }
  }
  return !hn::AllFalse(tag, fell);
}

template <class T>
HWY_INLINE void relax_all(const Sparse& lengths, const std::vector<Vertex>& changed, Index open, T* table) {
  Buffer<Vertex> ring(std::bit_ceil(static_cast<std::size_t>(lengths.rows() + 1)));
  std::vector<std::uint16_t> idle_flags(lengths.rows(), 0);
  std::fill_n(idle_flags.begin(), open, 1);
  Vertex* queue = ring.data();
  std::uint16_t* idle = idle_flags.data();
  const std::size_t mask = ring.size() - 1;
  std::size_t head = 0;
  std::size_t tail = 0;
  const auto wake_neighbors = [&](Vertex vertex) {
    for (const Vertex neighbor : lengths.columns_of(vertex)) {
      queue[tail & mask] = neighbor;  // Kept only if it was idle, which spares a branch that cannot be predicted.
      tail += idle[neighbor];
      idle[neighbor] = 0;
    }
  };
  const auto settle = [&]() HWY_ATTR {
    while (head != tail) {
      const Vertex vertex = queue[head++ & mask];
      idle[vertex] = 1;
      if (relax_vertex(lengths, vertex, table)) wake_neighbors(vertex);
    }
  };
  for (const Vertex vertex : changed) wake_neighbors(vertex);
  settle();
  // Some vertices may be reached only through final ones. Waking them sooner would spread distances that do not last.
  for (auto vertex = static_cast<Vertex>(open); vertex < lengths.rows(); ++vertex) wake_neighbors(vertex);
  settle();
}

void relax_floats(const Sparse& lengths, const std::vector<Vertex>& changed, Index open, float* table) {
  relax_all(lengths, changed, open, table);
}
void relax_doubles(const Sparse& lengths, const std::vector<Vertex>& changed, Index open, double* table) {
  relax_all(lengths, changed, open, table);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(relax_floats);
HWY_EXPORT(relax_doubles);

void relax_paths(const Sparse& lengths, const std::vector<Vertex>& changed, Index open, Array<float>& table) {
  HWY_DYNAMIC_DISPATCH(relax_floats)(lengths, changed, open, table.values().data());
}

void relax_paths(const Sparse& lengths, const std::vector<Vertex>& changed, Index open, Array<double>& table) {
  HWY_DYNAMIC_DISPATCH(relax_doubles)(lengths, changed, open, table.values().data());
}

}  // namespace eigenweave::kernels
#endif
