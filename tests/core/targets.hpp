#pragma once

#include <hwy/targets.h>

#include "support/catch.hpp"

/// Runs `check` with each SIMD target that this processor has.
template <class Check>
void on_every_target(const Check& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    INFO(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}
