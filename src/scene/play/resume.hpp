// A stage as bytes, and back.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/play/judge.hpp"
#include "scene/play/reactions.hpp"

namespace maniple::scene {

std::string save_stage(const Scene& scene, const World& world, const Names& names, const Judge& judge,
                       const Reactions& reactions);

/// If it fails, nothing has changed.
Status resume_stage(std::string_view bytes, const Scene& scene, World& world, Names& names, Judge& judge,
                    Reactions& reactions);

}  // namespace maniple::scene
