// The object behind a `maniple_world`.
#pragma once

#include <memory>
#include <optional>

#include "capi/bridge/handle.hpp"
#include "maniple/c/world.h"
#include "maniple/world.hpp"

namespace maniple::capi {

struct WorldHandle : Handle {
  static constexpr const char* kNoun = "world";

  WorldHandle() : Handle(kNoun) {}

  const World& subject() const { return *world; }

  std::shared_ptr<Terrain> terrain;
  std::optional<World> owned;
  World* world = nullptr;  ///< That, or a stage's.
  std::size_t polled = 0;  ///< Of the last step's events.
};

}  // namespace maniple::capi
