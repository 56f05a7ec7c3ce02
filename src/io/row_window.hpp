#pragma once

#include <eigenweave/core/index.hpp>

namespace eigenweave::io {

/// A run of a file's rows.
struct RowWindow {
  Index first;
  Index count;
};

}  // namespace eigenweave::io
