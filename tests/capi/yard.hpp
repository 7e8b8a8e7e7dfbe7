// A walled yard with a door, made and played through the C API alone.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "maniple/maniple.h"

namespace maniple::test {

inline constexpr std::array<maniple_box, 3> kYardBoxes = {
    {{{-20, -1, -10}, {20, 0, 10}}, {{5, 0, -10}, {5.4F, 3, -1}}, {{5, 0, 1}, {5.4F, 3, 10}}}};
inline constexpr maniple_build kSoldierBuild = {0.4F, 1.8F, 0.45F, 45};

testing::AssertionResult ok(maniple_status status);
/// That the call gave this status, and a message that holds these words.
testing::AssertionResult fails(maniple_status status, maniple_status expected, const std::string& words);

maniple_level_def yard_def();
/// Runs the tasks on three threads, last first.
maniple_parallel_for three_threads();

template <class Sized>
Sized sized() {
  return {.size = sizeof(Sized)};
}

class Yard {
 public:
  /// With a terrain, that is used and not destroyed.
  explicit Yard(maniple_world_def def = maniple_default_world_def());
  Yard(const Yard&) = delete;
  Yard& operator=(const Yard&) = delete;
  ~Yard();

  maniple_id unit(maniple_vec3 at, const maniple_profile* profile = nullptr) const;
  maniple_id player(maniple_vec3 at) const;
  maniple_id squad(int count, maniple_vec3 at) const;
  maniple_serial move(maniple_id id, maniple_vec3 to, maniple_shape formation = MANIPLE_UNSET) const;
  /// Six units with shields, summoned round the subject.
  maniple_id cage(maniple_id subject, const maniple_support_def* support = nullptr) const;

  /// Steps until there is such an event, for a minute at most. All that were polled are in `heard`.
  std::optional<maniple_event> until(maniple_event_kind kind);
  maniple_body_info body(maniple_id id) const;
  std::uint64_t hash() const;

  maniple_terrain* level = nullptr;
  maniple_world* world = nullptr;
  std::vector<maniple_event> heard;
};

}  // namespace maniple::test
