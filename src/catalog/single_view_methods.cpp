#include "catalog/configure.hpp"

namespace eigenweave::catalog {

std::vector<NamedMethod> single_view_methods() {
  return {
      named<ClassicalMds>(),
      named<Smacof>(),
      named<Nmds>(),
      named<Isomap>(),
      named<Lle>(),
      named<DiffusionMap>(),
      named<LaplacianEigenmaps>(),
      named<Ltsa>(),
      named<HessianLle>(),
      named<ModifiedLle>(),
      named<KernelPca>(),
      named<Pca>(),
      named<Lda>(),
      named<Lpp>(),
      named<Npe>(),
      named<Mfa>(),
  };
}

}  // namespace eigenweave::catalog
