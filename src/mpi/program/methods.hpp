#pragma once

#include <eigenweave/mpi/communicator.hpp>

#include "catalog/methods.hpp"

namespace eigenweave::mpi {

/// As catalog::choose_method() among `all`, for a fit on the ranks. Refuses a method that needs one machine.
catalog::Fit choose_method(const std::vector<catalog::NamedMethod>& all, const std::string& name,
                           catalog::MethodOptions options, bool wants_model, const detail::Communicator& ranks);

}  // namespace eigenweave::mpi
