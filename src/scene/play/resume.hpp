// A stage as bytes, and back.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/play/judge.hpp"
#include "scene/play/reactions.hpp"
#include "scene/stand_in.hpp"

namespace maniple::scene {

std::string save_stage(const Scene& scene, const World& world, const Names& names, const Judge& judge,
                       const Reactions& reactions, const StandIn& stand_in, const ChorusMemory& speech);

/// If it fails, nothing has changed.
Status resume_stage(std::string_view bytes, const Scene& scene, World& world, Names& names, Judge& judge,
                    Reactions& reactions, StandIn& stand_in, ChorusMemory& speech);

}  // namespace maniple::scene
