#pragma once

#include <vector>

#include <eigenweave/algebra/sparse.hpp>

namespace eigenweave::kernels {

constexpr Index path_lanes = 64;

/// Lowers each vertex's row of `table`, one lane a source, to the least of its neighbours' rows plus the edges'
/// lengths, until nothing changes. `changed` lists the vertices whose rows have been seeded. Only the first `open`
/// vertices are lowered; later ones that border on them must hold their final rows. There is no heap: sweeps in
/// breadth-first order settle a vertex in a few visits when the sources lie close together.
void relax_paths(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, Array<float>& table);
void relax_paths(const SparseView& lengths, const std::vector<Vertex>& changed, Index open, Array<double>& table);

}  // namespace eigenweave::kernels
