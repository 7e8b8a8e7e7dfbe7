// Holds what a formation says against what its bodies do. The claim is an argument, so a test can lie.
#pragma once

#include "commands/audit/escape_bot.hpp"

namespace maniple::cli::audit {

enum class FalseClaim : std::uint8_t {
  none,
  unsettled,  ///< Established, but a required unit had not settled on its slot.
  escaped,    ///< Confirmed, but the player got out.
  shut_gap,   ///< A clear gap was reported, but the player got neither through it nor out.
};

/// Where each body has stood, tick by tick.
class Trails {
 public:
  void note(const World& world);
  /// Whether each required slot's unit has been within its tolerance for its settle time, up to now.
  bool have_settled(const World& world, const FormationInfo& claim, int tick_rate) const;

 private:
  std::vector<std::pair<Id, std::vector<Vec3>>> trails_;
};

struct Finding {
  FalseClaim false_claim = FalseClaim::none;
  Attempt attempt = {};
};

/// Sets the player on an established formation's claim of containment.
Finding examine(const Scope& scope, const FormationInfo& claim);

}  // namespace maniple::cli::audit
