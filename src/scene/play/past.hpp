// Whether the scene that a snapshot was taken in led up to it in the same way as the one that is to resume
// it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// A scene as a snapshot keeps it: the text of a scene file, which every later release can read, without the
/// level, the duration and the expectations.
std::string outline_of(const Scene& scene);

/// Succeeds if the two have the same seed and tick rate, the same scenery and actors up to `tick`, and the
/// same orders and reactions before it.
Status check_same_past(const Scene& scene, std::string_view outline, std::uint64_t tick);

}  // namespace maniple::scene
