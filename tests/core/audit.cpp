#include "core/audit.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "base/archive/seal.hpp"
#include "core/test_world.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {
namespace {

using testing::PrintToString;

std::vector<BodyInfo> bodies_of(const World& world) {
  std::vector<BodyInfo> bodies;
  for (const Id id : world.ids()) bodies.push_back(*world.body(id));
  return bodies;
}

float overlap(const BodyInfo& a, const BodyInfo& b) {
  return 1 - apart(a.position, b.position) / (a.profile.radius + b.profile.radius);
}

/// Two bodies may overlap only if one was placed on another, or a host walked into them.
void check_overlaps(const std::vector<BodyInfo>& before, const std::vector<BodyInfo>& after) {
  const auto was_overlapping = [&](std::size_t one) {
    return std::ranges::any_of(before, [&](const BodyInfo& other) {
      return &other != &before[one] && overlap(other, before[one]) > 0.05F;
    });
  };
  for (std::size_t i = 0; i < after.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (after[i].mover != Mover::simulated || after[j].mover != Mover::simulated ||
          std::abs(after[i].position.y - after[j].position.y) > 1 || overlap(after[i], after[j]) <= 0.05F)
        continue;
      EXPECT_TRUE(was_overlapping(i) || was_overlapping(j))
          << "an overlap of " << overlap(after[i], after[j]) << " at " << PrintToString(after[i].position)
          << ", " << name(before[i].readiness) << " with " << name(before[j].readiness);
    }
  }
}

bool is_under(const Door& door, const BodyInfo& body) {
  const Vec2 along = direction(flat(door.volume.facing));
  const Vec2 offset = offset_xz(door.volume.at, body.position);
  const float reach = body.profile.radius + 0.1F;
  return !door.open && std::abs(dot(offset, along)) < door.volume.length / 2 + reach &&
         std::abs(cross(along, offset)) < door.volume.width / 2 + reach;
}

/// Only an obstacle, or a body placed on top of the player, may move a stunned player.
void check_stuns(const std::vector<BodyInfo>& before, const std::vector<BodyInfo>& after,
                 const std::vector<Door>& doors) {
  constexpr float kCarved = 0.021F;  // m by which new scenery may shift a body that stays ready
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto is_held = [](const BodyInfo& body) {
      return body.is_stunned && body.readiness == Readiness::ready;
    };
    const auto is_on_it = [&](const BodyInfo& other) {
      return &other != &before[i] && overlap(other, before[i]) > 0.03F;
    };
    if (!is_held(before[i]) || !is_held(after[i]) || std::ranges::any_of(before, is_on_it)) continue;
    if (std::ranges::any_of(doors, [&](const Door& door) { return is_under(door, before[i]); })) continue;
    EXPECT_LE(apart(after[i].position, before[i].position), kCarved) << "a stunned player walked";
  }
}

/// Whether a step goes into a volume from outside it.
bool enters(const Volume& volume, Vec3 from, Vec3 to) {
  const Vec2 along = direction(flat(volume.facing));
  const auto is_inside = [&](Vec3 point) {
    const Vec2 offset = offset_xz(volume.at, point);
    return std::abs(dot(offset, along)) < volume.length / 2 &&
           std::abs(cross(along, offset)) < volume.width / 2;
  };
  if (is_inside(from) || std::abs(from.y - volume.at.y) > 0.5F) return false;
  for (int part = 1; part <= 20; ++part) {
    if (is_inside(lerp(from, to, static_cast<float>(part) / 20))) return true;
  }
  return false;
}

template <class T>
std::size_t count(const Pool<T>& pool) {
  return pool.values.size() - pool.vacant.size();
}

}  // namespace

bool Audit::is_missing(Vec3 feet) const {
  bool missing = false;
  for (const auto& [region, in] : streaming_) {
    const float inside = std::min(
        {feet.x - region.min.x, region.max.x - feet.x, feet.z - region.min.z, region.max.z - feet.z});
    if (inside > (in ? -0.01F : 0.01F)) missing = !in;
  }
  return missing;
}

void Audit::step(World& world) {
  const std::vector<BodyInfo> before = bodies_of(world);
  world.step();
  SCOPED_TRACE("tick " + std::to_string(world.tick()));
  const std::vector<BodyInfo> after = bodies_of(world);
  for (std::size_t i = 0; i < after.size(); ++i) check_step(before[i], after[i]);
  check_overlaps(before, after);
  check_stuns(before, after, doors);
  for (const Event& event : world.events()) on_event(world, event);
  EXPECT_TRUE(std::exchange(expected_, {}).empty()) << "an open request was not made again after a restore";
  check_owners(world);
  ecosystem.check(world, moves);
}

void Audit::check_step(const BodyInfo& before, const BodyInfo& after) const {
  const Vec3 at = before.position;
  if (after.mover != Mover::simulated) {
    EXPECT_EQ(after.position, at) << "the host's body was moved";
  }
  if (is_missing(at) && after.mover != Mover::host_navigates) {
    EXPECT_EQ(after.position, at) << "it moved on missing floor, " << name(after.readiness);
    EXPECT_EQ(after.velocity, Vec3{})
        << "on missing floor at " << PrintToString(at) << ", " << name(after.readiness);
  }
  if (before.readiness == Readiness::on_link || after.readiness == Readiness::on_link) return;
  for (const Door& door : doors) {
    EXPECT_FALSE(!door.open && enters(door.volume, at, after.position))
        << "into a shut door, from " << PrintToString(at) << " to " << PrintToString(after.position) << ", "
        << name(after.readiness);
  }
}

void Audit::on_event(const World& world, const Event& event) {
  const auto is_its = [&](const auto& entry) { return entry.second.who == event.who; };
  switch (event.kind) {
    case EventKind::move_started:
      ecosystem.on_event(world, event, moves);
      EXPECT_GT(event.serial, std::exchange(last_move_, event.serial));
      EXPECT_TRUE(std::ranges::none_of(moves, is_its)) << "two moves at once";
      moves[event.serial] = event;
      break;
    case EventKind::move_ended:
      EXPECT_EQ(moves.erase(event.serial), 1U) << "a move that is not open ended";
      break;
    case EventKind::link_entered:
      EXPECT_EQ(std::ranges::count(on_links, event.who), 0);
      on_links.push_back(event.who);
      break;
    case EventKind::link_left: EXPECT_EQ(std::erase(on_links, event.who), 1U); break;
    case EventKind::path_requested:
    case EventKind::path_withdrawn: on_request(event); break;
    case EventKind::order_refused:
    case EventKind::trapped: break;
    default: ecosystem.on_event(world, event, moves); break;
  }
}

void Audit::on_request(const Event& event) {
  const auto is_its = [&](const auto& entry) { return entry.second.who == event.who; };
  const std::size_t ended = std::erase_if(requests, is_its) + std::erase_if(expected_, is_its);
  if (event.kind == EventKind::path_requested) {
    requests[event.serial] = event;
  } else {
    EXPECT_EQ(ended, 1U) << "a request that is not open was withdrawn";
  }
}

void Audit::answer(World& world, const Request& request, PathResult result) {
  const auto found = requests.find(request.serial);
  const bool is_open = found != requests.end() && found->second.request() == request;
  const std::uint64_t hash = world.hash();
  // A call since the last step may have ended the request, before any event has said so.
  if (world.answer(request, result)) {
    EXPECT_TRUE(is_open) << "a stale answer was taken";
    requests.erase(request.serial);
  } else {
    EXPECT_EQ(world.hash(), hash) << "a refused answer changed something";
  }
}

void Audit::expect_requests_again() { expected_.merge(requests); }

void Audit::check_owners(const World& world) const {
  for (const auto& [serial, start] : moves) {
    ASSERT_TRUE(world.exists(start.who)) << "a move has outlived its owner";
    const Result<BodyInfo> body = world.body(start.who);
    EXPECT_FALSE(body && body->squad) << "a soldier has a move of its own";
  }
  for (const auto& [serial, request] : requests) {
    const Result<BodyInfo> body = world.body(request.who);
    EXPECT_TRUE(body && body->mover == Mover::host_navigates) << "a request has outlived its host";
  }
  for (const Id id : world.ids())
    EXPECT_EQ(world.body(id)->readiness == Readiness::on_link, std::ranges::count(on_links, id) == 1);
}

void expect_no_leaks(const World& world, const Audit& audit) {
  Snapshot snapshot;
  world.snapshot(snapshot);
  const std::string bytes = snapshot.encode();
  const Result<Snapshot> decoded = Snapshot::decode(bytes);
  ASSERT_TRUE(decoded) << decoded.error().message;
  const SnapshotData saved =
      *read_saved_world(archive::unseal({"MNPLWRLD", "world"}, kSimulationVersion, bytes)->content);
  const State& state = saved.state;
  const std::vector<BodyInfo> bodies = bodies_of(world);
  const auto bodies_that = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(bodies, test));
  };

  EXPECT_EQ(count(state.moves), audit.moves.size());
  EXPECT_EQ(count(state.agents.hosted),
            bodies_that([](const BodyInfo& body) { return body.mover != Mover::simulated; }));
  EXPECT_EQ(count(state.agents.off_mesh),
            bodies_that([](const BodyInfo& body) { return body.readiness != Readiness::ready; }));
  std::size_t leases = audit.moves.size() + audit.ecosystem.leases(world);
  state.agents.hosted.for_each(
      [&](Id id) { leases += state.ledger.leases.contains(state.agents.hosted[id].request.lease) ? 1 : 0; });
  EXPECT_EQ(count(state.ledger.leases), leases);
  EXPECT_EQ(static_cast<std::size_t>(std::ranges::count_if(
                state.ledger.leases.values, [](const Lease& lease) { return lease.open != 0; })),
            audit.moves.size() + audit.requests.size());
  std::size_t routes = 0;
  for (Row row = 0; row < state.bodies.size(); ++row)
    routes += state.agents.routes.contains(state.agents[row].path.local_path) ? 1 : 0;
  for (const Squad& squad : saved.state.squads)
    routes += state.agents.routes.contains(squad.shared_path) ? 1 : 0;
  EXPECT_EQ(count(state.agents.routes), routes);
  if (audit.moves.empty() && audit.requests.empty()) {
    EXPECT_EQ(count(state.ledger.leases), audit.ecosystem.leases(world));
  }
}

}  // namespace maniple::test
