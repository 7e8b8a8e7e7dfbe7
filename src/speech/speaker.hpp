// Who a body is to a chorus, as far as its profile says.
#pragma once

#include "maniple/speech.hpp"

namespace maniple {

inline Speaker speaker_for(Id id, Vec3 at, const Profile& profile) {
  const bool is_tamed = profile.operation == Operation::friendly_roaming;
  return {.id = id,
          .at = at,
          .role = profile.role,
          .disposition = is_tamed ? Disposition::friendly : profile.disposition};
}

}  // namespace maniple
