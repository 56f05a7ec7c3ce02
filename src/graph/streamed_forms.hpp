#pragma once

#include <eigenweave/graph/near.hpp>

namespace eigenweave::detail {

/// `near_forms` without stored edges, for a rule with every option set. One pass finds each row's reach, and a second
/// measures the pairs again and adds up those within either end's reach. Within one view, only the tied
/// forms have a meaning.
ClassSplit<JointForm> streamed_forms(const LabelledPoints& left, const LabelledPoints& right, bool within,
                                     const NearRule& rule, const Job& job);

}  // namespace eigenweave::detail
