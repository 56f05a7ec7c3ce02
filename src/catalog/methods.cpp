#include "catalog/methods.hpp"
#include "catalog/configure.hpp"

namespace eigenweave::catalog {
namespace {

template <class Method>
NamedMethod<SingleViewFit> single_view() {
  return {std::string(Method::name), [](MethodOptions& options) -> SingleViewFit {
            const auto run = [method = configured<Method>(options)](const Input& input, const Context& context) {
              return fit(method, input, context).fitted();
            };
            return {run, requires {requires Method::traits.labels;
          }};
}
};
}

template <class Method>
NamedMethod<CrossViewFit> cross_view(std::string_view name = Method::name) {
  return {std::string(name), [](MethodOptions& options) -> CrossViewFit {
            return [method = configured<Method>(options)](const Input& query, const Input& reference,
                                                          const Context& context) {
              return fit(method, query, reference, context).fitted();
            };
          }};
}

}  // namespace

// clang-format off
std::vector<NamedMethod<SingleViewFit>> single_view_methods() {
  return {
      single_view<ClassicalMds>(),
      single_view<Isomap>(),
      single_view<Lle>(),
      single_view<DiffusionMap>(),
      single_view<LaplacianEigenmaps>(),
      single_view<Ltsa>(),
      single_view<HessianLle>(),
      single_view<ModifiedLle>(),
      single_view<KernelPca>(),
      single_view<Pca>(),
      single_view<Lda>(),
      single_view<Lpp>(),
      single_view<Npe>(),
      single_view<Mfa>(),
  };
}

std::vector<NamedMethod<CrossViewFit>> cross_view_methods() {
  return {
      cross_view<Auto>(),
      cross_view<Pls>(),
      cross_view<Cvpca>("cvpca"),
      cross_view<Cca>(),
      cross_view<Cvlda>(),
      cross_view<Cvlpp>(),
      cross_view<Cdfe>(),
      cross_view<Cloda>(),
      cross_view<Dcca>(),
      cross_view<Csr>(),
      cross_view<Clpm>(),
      cross_view<StackedPca>(),
      cross_view<StackedLda>(),
      cross_view<StackedLpp>(),
      cross_view<Sda>(),
  };
}
// clang-format on

}  // namespace eigenweave::catalog
