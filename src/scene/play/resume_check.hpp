// Checks that a scene may resume a snapshot: it must equal the snapshot's own scene up to the snapshot's
// tick.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// A scene as a snapshot keeps it: the text of a scene file, which every later release can read, without the
/// level, the duration and the expectations.
std::string scene_outline(const Scene& scene);

/// Succeeds if the two have the same seed and tick rate, the same scenery and actors up to `tick`, and the
/// same orders and reactions before it.
Status check_resumable(const Scene& scene, std::string_view outline, std::uint64_t tick);

}  // namespace maniple::scene
