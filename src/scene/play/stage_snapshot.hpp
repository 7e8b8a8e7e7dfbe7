// Writes a stage to a snapshot file's bytes, and restores it from them.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/play/expectation_tracker.hpp"
#include "scene/play/reactions.hpp"
#include "scene/scripted_host.hpp"

namespace maniple::scene {

std::string save_stage(const Scene& scene, const World& world, const Names& names,
                       const ExpectationTracker& expectations, const Reactions& reactions,
                       const ScriptedHost& host, const ChorusMemory& speech);

/// If it fails, nothing has changed.
Status resume_stage(std::string_view bytes, const Scene& scene, World& world, Names& names,
                    ExpectationTracker& expectations, Reactions& reactions, ScriptedHost& host,
                    ChorusMemory& speech);

}  // namespace maniple::scene
