// Plays a start and scores it.
#pragma once

#include <functional>

#include "traffic/kit/score.hpp"
#include "traffic/kit/start.hpp"

namespace maniple::traffic_kit {

/// Plays until all moves have ended and all bodies rest on their places, or for 30 s longer than the moves.
/// Moves get a minute, three times the longest walk and the start's `queueing`, and count as open after that.
/// `after_step` is for further measures.
Score play(const Start& start, Level& level, const std::function<void(const World&)>& after_step = {});

/// The same on a level made for this one start.
Score play(const Start& start);

}  // namespace maniple::traffic_kit
