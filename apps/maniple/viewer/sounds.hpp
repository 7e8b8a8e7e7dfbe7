// Speech as the page plays it. The words travel apart, as events, so that subtitles need no sound.
#pragma once

#include <span>

#include "maniple/scene.hpp"
#include "viewer/packet.hpp"

namespace maniple::cli {

/// Names each sound by its tick and its speaker, and adds a run of its samples in eight bits, which is all
/// that a machine's voice has. Call it last for a packet.
void write_sounds(std::span<const Sound> sounds, const Stage& stage, Packet& packet);

}  // namespace maniple::cli
