// A stage as bytes, and back.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/play/judge.hpp"

namespace maniple::scene {

std::string save_stage(const Scene& scene, const World& world, const Names& names, const Judge& judge);

/// If it fails, nothing has changed.
Status resume_stage(std::string_view bytes, const Scene& scene, World& world, Names& names, Judge& judge);

}  // namespace maniple::scene
