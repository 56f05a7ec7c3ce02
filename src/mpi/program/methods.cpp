#include "mpi/program/methods.hpp"

#include <eigenweave/mpi/fit.hpp>

#include "catalog/configure.hpp"

namespace eigenweave::mpi {
namespace {

struct Choice {
  const std::string& name;
  catalog::MethodOptions& options;
  bool wants_model;
  const detail::Communicator& ranks;
  catalog::Fit fit;

  template <class Method>
  bool takes() {
    if (name != Method::name) return false;
    if (wants_model && GraphMethod<Method>)
      refuse("--model does not apply to ", name, " on ranks, since its model would hold every row");
    fit.run = [method = catalog::with_options<Method>(options), &on = ranks](std::span<const Input> views,
                                                                             const Context& context) {
      return detail::fit_shares(method, views, context, on);
    };
    return true;
  }

  template <class... Methods>
  catalog::Fit among() {
    if ((takes<Methods>() || ...)) return fit;
    refuse(name, " needs the rows on one machine; these run on ranks:", text(' ', Methods::name)...);
  }
};

}  // namespace

catalog::Fit choose_method(const std::vector<catalog::NamedMethod>& all, const std::string& name,
                           catalog::MethodOptions options, bool wants_model, const detail::Communicator& ranks) {
  return Choice{name, options, wants_model, ranks, catalog::choose_method(all, name, options)}
      .among<DiffusionMap, LaplacianEigenmaps, Isomap, Pca, Lda, Cca, Pls, Cvlda>();
}

}  // namespace eigenweave::mpi
