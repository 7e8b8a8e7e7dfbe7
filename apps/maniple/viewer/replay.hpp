// `maniple run --html`.
#pragma once

#include <cstdint>
#include <functional>

#include "io/output.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

/// Writes the file as the scene plays. Call it for each state of the stage, from the one that it starts in to
/// the last.
using Replay = std::function<void(const Stage& stage, OutputFile& file)>;

/// `level` must outlive the replay. It fails in a program that was built without the viewer.
Result<Replay> make_replay(const Scene& scene, const Level& level, std::uint64_t last_tick);

}  // namespace maniple::cli
