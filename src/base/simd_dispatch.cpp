#include "base/simd_dispatch.hpp"

// clang-format off
#include "base/simd_targets.hpp"
#include <hwy/targets.h>
// clang-format on

namespace maniple {

void choose_simd_target() {
  if (hwy::ChosenTarget& chosen = hwy::GetChosenTarget(); !chosen.IsInitialized())
    chosen.Update(hwy::SupportedTargets());
}

}  // namespace maniple
