#include <eigenweave/core/array.hpp>

template class std::vector<double, eigenweave::detail::BufferAllocator<double>>;
template class std::vector<float, eigenweave::detail::BufferAllocator<float>>;
template class std::vector<eigenweave::Index, eigenweave::detail::BufferAllocator<eigenweave::Index>>;
template class std::vector<eigenweave::Vertex, eigenweave::detail::BufferAllocator<eigenweave::Vertex>>;

namespace eigenweave {

template void copy(View<double>, View<double>);
template void copy(View<const double>, View<double>);
template void copy(View<const double>, View<float>);
template void copy(View<float>, View<double>);
template void copy(View<const float>, View<double>);
template void copy(View<const float>, View<float>);

}  // namespace eigenweave
