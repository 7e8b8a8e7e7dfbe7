#include "formations/pattern_choice.hpp"

#include <algorithm>

#include "geometry/formation_patterns.hpp"

namespace maniple {

std::vector<Pattern> patterns_to_try(const FormDef& def, const PatternHistory& history, float roll) {
  if (def.pattern != Pattern::cinematic) return {def.pattern};
  if (!history.has_shown_cross4) return {Pattern::cross4};
  std::vector<Pattern> patterns = def.alternatives;
  if (patterns.empty()) patterns = {Pattern::ring, Pattern::cordon, Pattern::box_room};
  std::erase_if(patterns, [&](Pattern pattern) { return def.count > 0 && def.count < least_count(pattern); });
  std::ranges::rotate(patterns, patterns.begin() + floor_to_int(roll * static_cast<float>(patterns.size())));
  std::ranges::stable_partition(patterns, [&](Pattern pattern) { return pattern != history.last; });
  return patterns;
}

}  // namespace maniple
