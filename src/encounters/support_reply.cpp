#include "encounters/support_reply.hpp"

#include <algorithm>

#include "encounters/mission.hpp"

namespace maniple {

const Event* request_for(const Encounters& encounters, Id custodian) {
  const auto found = std::ranges::find_if(encounters.missions, [&](const Mission& mission) {
    return mission.request.owner == custodian && mission.stage == MissionStage::requested;
  });
  return found != encounters.missions.end() ? &found->request : nullptr;
}

bool accept_reply(const ServiceContext& ctx, Encounters& encounters, const Request& request, Reply reply) {
  for (Mission& mission : encounters.missions) {
    if (mission.request.who != request.who ||
        !ctx.ledger.answer({mission.lease, request.serial, {request.epoch}}, Outcome::arrived))
      continue;
    mission.since = ctx.clock.tick;
    if (reply == Reply::declined) {
      mission.stage = MissionStage::declined;
    } else {
      mission.stage = reply == Reply::adopted ? MissionStage::adopted : MissionStage::accepted;
      report(ctx.registry, mission.request, EventKind::support_accepted).reply = reply;
    }
    return true;
  }
  return false;
}

}  // namespace maniple
