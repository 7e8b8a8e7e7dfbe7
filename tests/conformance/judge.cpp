#include "conformance/judge.hpp"

#include <algorithm>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kMinSpare = 0.1F;        // m
constexpr float kClearlyNearer = 0.75F;  // m
constexpr float kTogetherSnap = 10;      // m that a squad of a `move_together` may shift to find room
constexpr double kHeldFor = 7;           // s
constexpr double kLooksAgain = 0.3;      // s in which a host is asked again for a way that was missing

/// Whether such a move keeps the destination that it starts with.
constexpr bool is_fixed(Purpose purpose) {
  return purpose == Purpose::order || purpose == Purpose::roam || purpose == Purpose::patrol;
}

/// How far a slot is behind the anchor, and how far to its right.
std::pair<float, float> place_in(const SquadInfo& squad, int slot) {
  if (squad.formation == Shape::wedge) {
    const int row = (slot + 1) / 2;
    const float back = static_cast<float>(row) * squad.spacing;
    return {back, slot % 2 == 1 ? -back / 2 : back / 2};
  }
  const int files = squad.formation == Shape::column ? 2 : squad.per_row;
  const auto [rank, file] = std::div(slot, files);
  return {static_cast<float>(rank) * squad.spacing,
          (static_cast<float>(file) - static_cast<float>(files - 1) / 2) * squad.spacing};
}

}  // namespace

Judge::Judge(const Stage& stage, const GroundTruth& truth, const Space& space)
    : stage_(stage),
      truth_(truth),
      axes_{space},
      // A bake may lose a cell to a slanting wall, and another to a ledge.
      clear_path_{.spare = std::max(kMinSpare, 2 * stage.scene().level.cell)},
      faults_(stage, truth),
      ecosystem_(stage, truth, axes_, faults_),
      guards_(stage, truth, axes_, faults_),
      formations_(stage, truth, axes_, faults_),
      encounters_(stage, truth, axes_, faults_),
      bodies_(stage, truth, faults_),
      battle_(stage, truth, faults_),
      services_(stage, truth, axes_, faults_),
      traffic_(stage, truth, axes_, clear_path_, faults_),
      ways_(stage, truth, axes_, faults_) {}

std::vector<const Pawn*> Judge::members_of(Id who) const {
  const Result<SquadInfo> squad = stage_.world().squad(who);
  std::vector<const Pawn*> members;
  for (const Id id : squad ? squad->soldiers : std::vector{who}) {
    if (const Pawn* pawn = truth_.find(id)) members.push_back(pawn);
  }
  return members;
}

void Judge::watch() {
  unclaimed_.assign(stage_.given().begin(), stage_.given().end());
  guards_.take_orders();
  for (const Event& event : stage_.world().events()) {
    ways_.on_event(event);
    on_event(event);
    ecosystem_.on_event(event);
    guards_.on_event(event);
    formations_.on_event(event);
    encounters_.on_event(event);
    battle_.on_event(event);
    services_.on_event(event);
  }
  ecosystem_.watch();
  guards_.watch();
  formations_.watch();
  encounters_.watch();
  bodies_.watch();
  battle_.watch();
  services_.watch();
  ways_.watch();
  std::vector<OpenMove> moves;
  moves.reserve(open_.size());
  for (const Serial serial : open_)
    moves.push_back({&move_records_.at(serial), members_of(move_records_.at(serial).start.who)});
  traffic_.watch(moves);
  for (const Pawn* pawn : truth_.living) {
    if (pawn->mover == Mover::host_navigates || !truth_.is_missing(pawn->feet)) continue;
    require(stage_.world().body(pawn->id)->velocity == Vec3{}, pawn->id, "is moved on missing floor");
  }
  for (const auto& [pawn, request] : std::exchange(expected_, {}))
    require(false, pawn->id, "has a request that was not made again after a restore");
  for (const Serial serial : open_) {
    const Event& start = move_records_.at(serial).start;
    if (is_fixed(start.purpose) &&
        stage_.world().tick() == start.tick + kLongestOrder * stage_.scene().tick_rate)
      require(false, start.who, "has a move that goes on and on: " + stage_.world().explain(start.who)->text);
  }
}

void Judge::on_restore() {
  expected_.merge(requests_);
  ways_.on_restore();
}

void Judge::on_event(const Event& event) {
  const Pawn* pawn = truth_.find(event.who);
  switch (event.kind) {
    case EventKind::move_started: begin(event); break;
    case EventKind::move_ended: end(event); break;
    case EventKind::order_refused: break;
    case EventKind::link_entered:
      require(links_.emplace(pawn, event).second, event.who, "enters a link while it is on one");
      break;
    case EventKind::link_left:
      require(links_.contains(pawn) && links_.at(pawn).link == event.link, event.who,
              "leaves a link that it is not on");
      require(norm(axes_.in(event.destination) - pawn->feet) < 0.5F || !pawn->exists, event.who,
              "is said to have left a link at " + text(axes_.in(event.destination)));
      links_.erase(pawn);
      break;
    case EventKind::trapped:
      require(!has_a_way_out(*pawn), event.who, "is called trapped, and is not");
      break;
    case EventKind::path_requested:
    case EventKind::path_withdrawn: on_request(*pawn, event); break;
    default: break;  // The other judges check it.
  }
}

void Judge::on_request(const Pawn& pawn, const Event& event) {
  const bool was_expected = expected_.erase(&pawn) == 1;
  if (event.kind == EventKind::path_withdrawn) {
    require(was_expected || is_open(event.request()), event.who, "has a request withdrawn that is not open");
    requests_.erase(&pawn);
    return;
  }
  require(pawn.mover == Mover::host_navigates, event.who, "is not the host's to navigate");
  require(event.serial > requests_[&pawn].serial, event.who, "has a request whose serial did not rise");
  requests_[&pawn] = event.request();
}

bool Judge::is_open(const Request& request) const {
  const auto found = requests_.find(truth_.find(request.who));
  return found != requests_.end() && found->second == request;
}

void Judge::on_answer(const Request& request, bool was_taken) {
  require(was_taken == is_open(request), request.who,
          was_taken ? "had a stale answer taken" : "had the answer to its open request refused");
  if (was_taken) requests_.erase(truth_.find(request.who));
}

void Judge::begin(const Event& event) {
  for (const Serial serial : open_)
    require(move_records_.at(serial).start.who != event.who, event.who, "has two moves at once");
  open_.insert(event.serial);
  MoveRecord record{std::string(stage_.name_of(event.who)), event};
  record.scenery = truth_.version();
  record.order.move.to = axes_.in(event.destination);
  if (event.purpose == Purpose::order || event.purpose == Purpose::follow) {
    const std::optional<Order> order = claim_order(event);
    require(order.has_value(), event.who, "starts a move that nobody ordered");
    if (order) record.order = *order;
  }
  require(move_records_.emplace(event.serial, record).second, event.who, "starts a move under a used serial");
}

std::optional<Order> Judge::claim_order(const Event& event) {
  for (Order& order : unclaimed_) {
    if (event.purpose != Purpose::order || std::erase(order.squads, stage_.name_of(event.who)) == 0) continue;
    // The order's point and facing are those of the arrangement, and not of any one squad.
    return Order{
        .verb = order.verb,
        .move = {.to = axes_.in(event.destination), .snap = order.move.snap, .partial = order.move.partial},
        .lines = order.lines};
  }
  const auto found = std::ranges::find_if(unclaimed_, [&](const Order& order) {
    const Id owner = stage_.id_of(order.owner.empty() ? order.who : order.owner);
    return stage_.id_of(order.who) == event.who && owner == event.owner &&
           order.verb == (event.purpose == Purpose::follow ? "follow" : "move");
  });
  if (found == unclaimed_.end()) return std::nullopt;
  Order order = *found;
  unclaimed_.erase(found);
  if (const Piece* spot = truth_.piece(order.place)) order.move.to = spot->spot.at;
  if (const Pawn* body = truth_.find(stage_.id_of(order.place))) {
    // The order used the body's position before the step, in which the body may have moved.
    order.move.to = body->feet;
    order.move.snap += body->profile().speed / static_cast<float>(stage_.scene().tick_rate);
  }
  return order;
}

void Judge::end(const Event& event) {
  const auto found = move_records_.find(event.serial);
  const bool is_open =
      found != move_records_.end() && !found->second.end && found->second.start.who == event.who;
  require(is_open, event.who, "ends a move that is not open");
  if (!is_open) return;
  found->second.end = event;
  open_.erase(event.serial);
  // A slot travels with its formation, and a charge with its enemy, so the final destination is judged.
  if (!is_fixed(event.purpose)) found->second.order.move.to = axes_.in(event.destination);
  if (event.result == Outcome::arrived) {
    judge_arrival(found->second);
  } else if (event.result == Outcome::partial) {
    judge_partial(found->second);
  } else {
    judge_failure(found->second);
  }
}

void Judge::judge_arrival(const MoveRecord& record) {
  const Id who = record.start.who;
  const MoveDef& asked = record.order.move;
  const Vec3 claimed = axes_.in(record.end->destination);
  // The goal of a squad in a `move_together` is known only as it was snapped at the start. A partial move
  // snaps the goal again if the scenery changes.
  const bool may_snap_again =
      record.order.verb == "move_together" && asked.partial && record.scenery != truth_.version();
  const float snap = may_snap_again ? std::max(asked.snap, kTogetherSnap) : asked.snap;
  require(apart(claimed, asked.to) <= snap + kRounding, who, "arrived somewhere else: " + text(claimed));
  const Result<SquadInfo> squad = stage_.world().squad(who);
  if (!squad) {
    judge_settling(*truth_.find(who), claimed);
    return;
  }
  for (std::size_t i = 0; i < squad->soldiers.size(); ++i)
    judge_settling(*truth_.find(squad->soldiers[i]), axes_.in(squad->slots[i]));
  // A door that has since been removed may also have shifted a slot.
  if (record.scenery == truth_.version()) judge_formation(record, *squad);
}

void Judge::judge_partial(const MoveRecord& record) {
  const Id who = record.start.who;
  const MoveDef& asked = record.order.move;
  const Vec3 claimed = axes_.in(record.end->destination);
  // No event says where a unit that investigates would have liked to go.
  if (record.start.purpose == Purpose::investigate) {
    judge_settling(*truth_.find(who), claimed);
    return;
  }
  require(asked.partial, who, "ends as partial, which its order did not allow");
  const Result<SquadInfo> squad = stage_.world().squad(who);
  if (!squad) judge_settling(*truth_.find(who), claimed);
  for (std::size_t i = 0; squad && i < squad->soldiers.size(); ++i)
    judge_settling(*truth_.find(squad->soldiers[i]), axes_.in(squad->slots[i]));

  const std::vector<const Pawn*> members = members_of(who);
  const auto all_can_reach = [&](Vec3 place) {
    return std::ranges::all_of(members,
                               [&](const Pawn* pawn) { return has_path(*pawn, record, place, clear_path_); });
  };
  require(!all_can_reach(asked.to), who, "has a way to " + text(asked.to) + ", and ends as partial");
  // A unit stops short of a nearest place that another body has taken.
  const auto is_beside = [&](const Pawn* other) {
    return !squad && other->id != who &&
           norm(other->feet - claimed) <
               kClearlyNearer + other->profile().radius + members.front()->profile().radius;
  };
  if (std::ranges::any_of(truth_.living, is_beside)) return;
  for (int turn = 0; turn < 8; ++turn) {
    const float angle = static_cast<float>(turn) * 0.7854F;
    const Vec3 place = claimed + Vec3{std::cos(angle), 0, std::sin(angle)} * (2 * kClearlyNearer);
    require(norm(place - asked.to) > norm(claimed - asked.to) - kClearlyNearer || !all_can_reach(place), who,
            "ends as partial at " + text(claimed) + ", though it has a way to " + text(place));
  }
}

/// The slots are the world's claim, so the layout is recomputed. Only a wall or another body may shift one.
void Judge::judge_formation(const MoveRecord& record, const SquadInfo& squad) {
  const std::vector<const Pawn*> members = members_of(record.start.who);
  const Pawn& sample =
      *std::ranges::max(members, {}, [](const Pawn* pawn) { return pawn->profile().radius; });
  const std::size_t lasted = record.end->tick - record.start.tick + 1;
  const Vec3 anchor = axes_.in(record.end->destination);
  const Vec3 facing = record.order.move.facing.value_or(axes_.in(squad.facing));
  const Vec3 ahead = level(facing) * (1 / norm(level(facing)));
  for (int slot = 0; slot < std::ssize(members); ++slot) {
    const auto [back, right] = place_in(squad, slot);
    const Vec3 place = anchor - ahead * back + Vec3{-ahead.z, 0, ahead.x} * right;
    const auto came_near = [&](const Pawn& other) {
      const float near = 1.5F * (other.profile().radius + sample.profile().radius);
      return other.last_tick >= record.start.tick && std::ranges::find(members, &other) == members.end() &&
             std::ranges::any_of(std::span(other.track).last(std::min(lasted, other.track.size())),
                                 [&](Vec3 feet) { return norm(feet - place) < near; });
    };
    if (!is_straight(truth_, sample, anchor, place, clear_path_) ||
        std::ranges::any_of(truth_.pawns, came_near))
      continue;
    const auto is_on_it = [&](const Pawn* pawn) {
      return apart(pawn->feet, place) <= pawn->profile().tolerance + kRounding;
    };
    require(std::ranges::any_of(members, is_on_it), record.start.who,
            "arrived with nobody at " + text(place));
  }
}

void Judge::judge_settling(const Pawn& pawn, Vec3 goal) {
  require(pawn.has_settled_at(goal, stage_.scene().tick_rate), pawn.id,
          "arrived without having settled at " + text(goal));
}

void Judge::judge_failure(const MoveRecord& record) {
  const Event& event = *record.end;
  const std::vector<const Pawn*> members = members_of(event.who);
  const Vec3 goal = axes_.in(event.destination);
  const auto all_have = [&](const PathDef& path_def) {
    return !members.empty() && std::ranges::all_of(members, [&](const Pawn* pawn) {
      return has_path(*pawn, record, goal, path_def);
    });
  };
  if (ways_.explains(event, members)) return;
  if (event.result == Outcome::unreachable) {
    // The soldier who had no way may have died later in the step.
    const bool has_lost_one = std::ranges::any_of(stage_.world().events(), [&](const Event& other) {
      return other.kind == EventKind::unit_died && other.owner == event.who;
    });
    require(has_lost_one || !all_have(clear_path_), event.who,
            "has a way to " + text(goal) + ", which is called unreachable");
  } else if (event.result == Outcome::blocked) {
    traffic_.judge_blocked(record, members);
  } else if (event.result == Outcome::timed_out) {
    const float waited =
        static_cast<float>(event.tick + 1 - record.start.tick) / static_cast<float>(stage_.scene().tick_rate);
    require(waited >= record.order.move.patience, event.who, "timed out before its patience had run out");
    // A squad waits for the floor under all its slots.
    const Result<SquadInfo> squad = stage_.world().squad(event.who);
    const float ranks = squad ? squad->spacing * static_cast<float>(members.size()) / 2 : 0;
    const bool asks_host = std::ranges::count(members, Mover::host_navigates, &Pawn::mover) > 0;
    const bool is_just_back =
        event.tick <= truth_.last_loaded() + 1 + (asks_host ? stage_.scene().tick_at(kLooksAgain) : 0);
    require(is_just_back || !all_have({.spare = clear_path_.spare, .from_missing = kRoundedOut + 1 + ranks}),
            event.who, "timed out though its way was loaded");
  } else if (event.result == Outcome::trapped) {
    require(members.empty() ||
                !std::ranges::all_of(members, [&](const Pawn* pawn) { return has_a_way_out(*pawn); }),
            event.who, "ended as trapped, and is not");
  } else if (event.result == Outcome::fell_short) {
    const auto bars_one = [&](const Pawn* player) {
      return player->actor->kind == ActorKind::player && std::ranges::any_of(members, [&](const Pawn* pawn) {
               return norm(pawn->feet - player->feet) <
                      pawn->profile().radius + player->profile().radius + kMinSpare;
             });
    };
    require(std::ranges::any_of(truth_.living, bars_one), event.who,
            "fell short, though no host here stops short twice running unless a player is in the way");
  }
}

/// `find_path` starts and ends on the nearest open spots, which may be beyond a wall or off the goal.
bool Judge::has_path(const Pawn& pawn, const MoveRecord& record, Vec3 goal, const PathDef& path_def) const {
  const float radius = pawn.profile().radius;
  if (truth_.room(pawn, goal) < radius + path_def.spare || truth_.gap_to_scenery(pawn, pawn.feet) < 0)
    return false;
  // A pursuer that stands on its goal can come no nearer.
  if (record.start.purpose == Purpose::pursue && apart(pawn.feet, goal) <= radius) return false;
  PathDef through_doors = path_def;
  through_doors.doors = Doors::passable;
  const auto found = find_path(truth_, pawn, pawn.feet, goal, through_doors);
  const Vec3 waist = {0, pawn.profile().height / 2, 0};
  // A path that is one straight walk has been checked all along, and may lead through a door.
  return found && ((found->size() == 1 && pawn.profile().opens_doors) ||
                   is_clear(truth_, pawn.feet + waist, found->front().at + waist, Blocks::bodies));
}

/// Whether a short straight walk leads to a free place, into no wall and no deeper into an obstacle, with
/// nobody in the way. False for a body that its host has long failed to move.
bool Judge::has_a_way_out(const Pawn& pawn) const {
  if (!pawn.exists || truth_.is_touched(pawn)) return false;
  const std::size_t long_ago = stage_.scene().tick_at(kHeldFor);
  if (pawn.mover != Mover::simulated && pawn.track.size() > long_ago &&
      truth_.gap_to_obstacles(pawn, pawn.feet) < pawn.profile().radius &&
      std::ranges::all_of(std::span(pawn.track).last(long_ago),
                          [&](Vec3 feet) { return apart(feet, pawn.feet) < kMinSpare; }))
    return false;
  const float radius = pawn.profile().radius;
  for (int turn = 0; turn < 16; ++turn) {
    const float angle = static_cast<float>(turn) * 0.3927F;
    Vec3 at = pawn.feet;
    for (int pace = 0; pace < 20; ++pace) {
      if (truth_.room(pawn, at) >= radius + clear_path_.spare) return true;
      const Vec3 next = at + Vec3{std::cos(angle), 0, std::sin(angle)} * 0.1F;
      // Within the margin that a bake may lose, only a step away from the wall counts.
      if (truth_.gap_to_walls(pawn, next) <
              std::min(radius + clear_path_.spare, truth_.gap_to_walls(pawn, at) + 0.05F) ||
          truth_.gap_to_scenery(pawn, next) < std::min(radius, truth_.gap_to_scenery(pawn, at)))
        break;
      at = next;
    }
  }
  return false;
}

std::vector<Id> Judge::busy(Purpose purpose) const {
  std::vector<Id> found;
  for (const Serial serial : open_) {
    if (const Event& start = move_records_.at(serial).start; start.purpose == purpose)
      found.push_back(start.who);
  }
  return found;
}

void Judge::close_moves() {
  constexpr float kLag = 1.5F;  // m beyond the gap
  for (auto& [serial, record] : move_records_) {
    if (record.end) continue;
    const Id who = record.start.who;
    require(record.start.purpose == Purpose::follow, who,
            "has a move without an end: " + stage_.world().explain(who)->text);
    const Pawn* target = truth_.find(stage_.id_of(record.order.target));
    record.kept_up = target != nullptr && std::ranges::any_of(members_of(who), [&](const Pawn* pawn) {
                       const float touching = pawn->profile().radius + target->profile().radius;
                       return norm(pawn->feet - target->feet) <= touching + record.order.gap + kLag;
                     });
  }
}

void Judge::close() {
  for (const auto& [serial, record] : move_records_)
    require(record.end.has_value(), record.start.who, "cannot be stopped");
  ecosystem_.close();
  formations_.close();
  encounters_.close();
  bodies_.close();
  for (const auto& [pawn, request] : requests_) require(false, pawn->id, "has a request that was left open");
  for (const auto& [pawn, entered] : links_)
    require(truth_.is_missing(pawn->feet, kRoundedOut) ||
                truth_.is_missing(axes_.in(entered.destination), kRoundedOut),
            pawn->id, "never left its link");
}

}  // namespace maniple::conformance
