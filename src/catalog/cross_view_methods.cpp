#include "catalog/configure.hpp"

namespace eigenweave::catalog {

std::vector<NamedMethod> cross_view_methods() {
  return {
      named<Auto>(),       named<Pls>(),        named<Cvpca>("cvpca"), named<Cca>(),       named<Cvlda>(),
      named<Cvlpp>(),      named<Cdfe>(),       named<Cloda>(),        named<Dcca>(),      named<Csr>(),
      named<Clpm>(),       named<Wccn>(),       named<SparsePls>(),    named<SparseCca>(), named<StackedPca>(),
      named<StackedLda>(), named<StackedLpp>(), named<Sda>(),
  };
}

}  // namespace eigenweave::catalog
