// The slots of each formation pattern, on open ground. X is forward and Z is right, from the centre.
#pragma once

#include <span>
#include <vector>

#include "base/vec.hpp"
#include "maniple/formation.hpp"

namespace maniple {

struct PatternSlot {
  Vec2 at;
  Vec2 facing;
  Duty duty = Duty::post;
  bool required = true;
};

/// All in metres.
struct PatternSizes {
  float unit = 0;  ///< `unit` and `subject` are radii.
  float subject = 0;
  float shield = 0;
};

int default_count(Pattern pattern);
int least_count(Pattern pattern);

/// m that each unit closes of the pattern's outline: its body, or its shield where that lies along the
/// outline.
float breadth_in(Pattern pattern, const PatternSizes& sizes);

/// For a pattern that can close: the most m between two slots that are next to each other round the centre.
float widest_pitch(Pattern pattern, std::span<const PatternSlot> slots);

/// With a `radius` of 0, a pattern that can close is as wide as it can be and still safely hold the subject.
std::vector<PatternSlot> pattern_slots(Pattern pattern, int count, float radius, const PatternSizes& sizes);

}  // namespace maniple
