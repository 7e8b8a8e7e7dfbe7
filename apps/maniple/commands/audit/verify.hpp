// Checks what a formation reports against what its bodies do. The report is an argument, so a test can pass a
// false one.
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
class PositionHistory {
 public:
  void record(const World& world);
  /// Whether each required slot's unit has been within its tolerance for its settle time, up to now.
  bool have_settled(const World& world, const FormationInfo& claim, int tick_rate) const;

 private:
  std::vector<std::pair<Id, std::vector<Vec3>>> paths_;
};

struct Verification {
  FalseClaim false_claim = FalseClaim::none;
  EscapeAttempt attempt = {};
};

/// Runs the escape bot to test what an established formation reports of its containment.
Verification verify_claim(const EscapeContext& context, const FormationInfo& claim);

}  // namespace maniple::cli::audit
