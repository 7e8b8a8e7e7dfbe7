// Fills in the parts of a `Speaker` that come from a body's profile.
#pragma once

#include "maniple/speech.hpp"

namespace maniple {

inline Speaker speaker_for(Id id, Vec3 at, const Profile& profile) {
  const bool is_always_friendly = profile.operation == Operation::friendly_roaming;
  return {.id = id,
          .at = at,
          .role = profile.role,
          .disposition = is_always_friendly ? Disposition::friendly : profile.disposition};
}

}  // namespace maniple
