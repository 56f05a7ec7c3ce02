#include "kernels/relaxation.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/relaxation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace eigenweave::kernels::HWY_NAMESPACE {

// Whether any lane of the vertex fell.
template <class T>
HWY_INLINE bool relax_vertex(const SparseView& lengths, Vertex vertex, T* table) {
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
HWY_INLINE void relax_all(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, T* table) {
  Buffer<Vertex> discovered(open + 1);
  std::vector<std::uint16_t> unseen_flags(lengths.rows(), 0);
  std::vector<std::uint16_t> stale_flags(lengths.rows(), 0);
  std::fill_n(unseen_flags.begin(), open, 1);
  Vertex* order = discovered.data();
  std::uint16_t* unseen = unseen_flags.data();
  std::uint16_t* stale = stale_flags.data();
  Index count = 0;
  const auto wake_neighbors = [&](Vertex vertex) {
    if (count == open) {
      for (const Vertex neighbor : lengths.columns_of(vertex)) stale[neighbor] = 1;
      return;
    }
    for (const Vertex neighbor : lengths.columns_of(vertex)) {
      order[count] = neighbor;  // Kept only if it was unseen, which spares a branch that cannot be predicted.
      count += unseen[neighbor];
      unseen[neighbor] = 0;
      stale[neighbor] = 1;
    }
  };
  const auto sweep = [&]() HWY_ATTR {
    bool fell = false;
    for (Index place = 0; place < count; ++place) {
      const Vertex vertex = order[place];
      if (stale[vertex] == 0) continue;
      stale[vertex] = 0;
      if (!relax_vertex(lengths, vertex, table)) continue;
      wake_neighbors(vertex);
      fell = true;
    }
    return fell;
  };
  for (const Vertex vertex : changed) wake_neighbors(vertex);
  sweep();
  // Some vertices may be reached only through final ones. They come last, so that the order stays breadth-first.
  for (auto vertex = static_cast<Vertex>(open); count < open && vertex < lengths.rows(); ++vertex)
    wake_neighbors(vertex);
  while (sweep()) {
  }
}

void relax_floats(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, float* table) {
  relax_all(lengths, changed, open, table);
}
void relax_doubles(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, double* table) {
  relax_all(lengths, changed, open, table);
}

}  // namespace eigenweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace eigenweave::kernels {

HWY_EXPORT(relax_floats);
HWY_EXPORT(relax_doubles);

void relax_paths(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, Array<float>& table) {
  HWY_DYNAMIC_DISPATCH(relax_floats)(lengths, changed, open, table.values().data());
}

void relax_paths(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, Array<double>& table) {
  HWY_DYNAMIC_DISPATCH(relax_doubles)(lengths, changed, open, table.values().data());
}

}  // namespace eigenweave::kernels
#endif
