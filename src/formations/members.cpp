#include "formations/members.hpp"

#include <algorithm>
#include <utility>

#include "crowd/shields.hpp"
#include "formations/casting.hpp"
#include "units/errands.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/reservations.hpp"
#include "units/unit_orders.hpp"

namespace maniple {
namespace {

constexpr float kCeremonialSpeed = 2.5F;  // m/s
constexpr float kWalksBackIn = 1.5F;      // s that one who was pushed off has, before it is sent again
constexpr std::uint8_t kMostAttempts = 3;
constexpr std::uint8_t kMostReplacements = 3;
constexpr float kSquarely = 0.995F;  // cosine

bool replace(Formation& formation, Post& post, const Field& field) {
  // The one that failed is still reserved, and so is no candidate.
  std::vector<Row> candidates = candidates_for(field.units, formation);
  // Nor is one that another post has just lost, and would take for its own again.
  std::erase_if(candidates, [&](Row row) {
    const Id unit = field.units.bodies.ids[row];
    return unit != post.who && std::ranges::find(formation.posts, unit, &Post::who) != formation.posts.end();
  });
  const auto rows =
      post.replacements++ < kMostReplacements ? cast(formation, {&post, 1}, candidates, field) : std::nullopt;
  discharge(field.units, formation, post);
  const std::optional<Row> row = rows ? rows->front() : std::nullopt;
  if (!row) return !post.required;
  enrol(field.units, formation, post, *row);
  return true;
}

/// The body that blocked its last move leaves it no room on the place.
bool is_still_taken(const Units& units, Row row, Vec3 place) {
  const std::optional<Row> other = units.find_row(units.registry.last_move(units.bodies.ids[row]).blocker);
  if (!other) return false;
  const BodyParams& own = units.bodies.rows[row].profile;
  const bool is_idle = !under_way(units.walkers[*other]);
  return is_idle && span_of(units.bodies.positions[*other], place) <
                        own.radius + units.bodies.rows[*other].profile.radius - own.tolerance;
}

/// False if it is time for another unit to try.
bool keep_at_it(Units& units, const Formation& formation, Post& post) {
  const Vec3 place = place_of(formation, post);
  if (!post.is_sent || post.sent_to != place) {
    const bool walks_in =
        post.is_sent && post.sent_to == post.staging && formation.assembly == Assembly::ceremonial;
    post.attempts = 0;
    send_member(units, formation, post, place, walks_in ? kCeremonialSpeed : 0);
    return true;
  }
  if (is_on_its_way(units, post)) return true;
  const Row row = units.row(post.who);
  if (units.bodies.rows[row].readiness == Readiness::floor_missing) return true;
  post.astray = is_in_place(units, formation, post) ? 0 : post.astray + 1;
  if (post.astray == 0 && formation.state == FormationState::established) post.attempts = 0;
  const bool did_arrive = has_arrived(units, post.move);
  if (post.astray <= (did_arrive ? units.clock.ticks(kWalksBackIn) : 1)) return true;

  // A gate that cannot open is given up, and is no reason to lose the unit.
  if (post.gate == GatePart::aside && !did_arrive) return true;
  const Outcome result = units.registry.last_move(post.who).result;
  const bool can_hope = did_arrive || result == Outcome::blocked || result == Outcome::cancelled;
  if (!can_hope) return false;
  if (!did_arrive && post.attempts < kMostAttempts) ++post.attempts;
  if (!did_arrive && post.attempts == kMostAttempts) {
    if (formation.state != FormationState::established) return false;
    // Once it stands, a formation outwaits whoever is in the way, and says meanwhile that it is open.
    if (is_still_taken(units, row, place)) return true;
  }
  send_member(units, formation, post, place, 0);
  return true;
}

bool should_shield(const Units& units, const Formation& formation, const Post& post) {
  const bool gives_way =
      post.gate == GatePart::aside || post.gate == GatePart::returning ||
      (post.way != Way::none && (post.way == formation.open_way || formation.escape == Escape::weak_link));
  return formation.state == FormationState::established && !gives_way &&
         is_in_place(units, formation, post) && conduct_of(units, units.row(post.who)).shield > 0;
}

bool is_clear_of_strangers(const Units& units, const Formation& formation, Row holder) {
  const Shield shield = {holder, conduct_of(units, holder).shield};
  for (Row row = 0; row < units.bodies.size(); ++row) {
    if (units.walkers[row].group != formation.id &&
        length_squared(towards_shield(units.bodies, shield, row)) <
            square(units.bodies.rows[row].profile.radius))
      return false;
  }
  return true;
}

}  // namespace

bool is_ours(const Units& units, const Formation& formation, const Post& post) {
  return units.find_row(post.who) && reserver_of(units, post.who) == formation.id;
}

void enrol(Units& units, const Formation& formation, Post& post, Row row) {
  reserve_unit(units, *units.registry.find(units.registry.groups, formation.id), row);
  post.who = units.bodies.ids[row];
  post.is_sent = false;
  post.settled = 0;
}

void discharge(Units& units, const Formation& formation, Post& post) {
  if (is_ours(units, formation, post)) release_unit(units, units.row(post.who), Outcome::cancelled);
  post.who = {};
  post.settled = 0;
  post.has_shield_up = false;
}

void send_member(Units& units, const Formation& formation, Post& post, Vec3 to, float speed) {
  const Row row = units.row(post.who);
  post.move = begin_move(units, row,
                         {.who = post.who,
                          .purpose = Purpose::formation,
                          .destination = to,
                          .facing = post.facing,
                          .patience = conduct_of(units, row).patience,
                          .speed = speed,
                          .owner = formation.id});
  post.is_sent = true;
  post.sent_to = to;
  post.settled = post.astray = 0;
}

bool is_on_its_way(const Units& units, const Post& post) { return is_on_move(units, post.who, post.move); }

bool marshal(Formation& formation, const Field& field) {
  Units& units = field.units;
  for (Post& post : formation.posts) {
    if (!post.who) continue;
    const bool is_lost = !is_ours(units, formation, post) ||
                         units.bodies.rows[units.row(post.who)].readiness == Readiness::trapped;
    const bool is_due = units.clock.tick >= post.starts && formation.state != FormationState::advancing;
    if ((is_lost || (is_due && !keep_at_it(units, formation, post))) && !replace(formation, post, field))
      return false;
  }
  return true;
}

bool is_in_place(const Units& units, const Formation& formation, const Post& post) {
  if (!is_ours(units, formation, post)) return false;
  const Row row = units.row(post.who);
  const Body& body = units.bodies.rows[row];
  const Vec3 at = units.bodies.positions[row];
  const Vec3 place = place_of(formation, post);
  return body.readiness == Readiness::ready && distance(at, place) <= body.profile.tolerance &&
         std::abs(at.y - place.y) <= body.profile.step + body.profile.tolerance;
}

void count_settling(const Units& units, Formation& formation) {
  for (Post& post : formation.posts)
    post.settled = is_in_place(units, formation, post) ? post.settled + 1 : 0;
}

bool has_settled(const Units& units, const Post& post) {
  return post.settled > 0 && post.is_sent && has_arrived(units, post.move) &&
         is_long_enough(units, units.row(post.who), post.settled);
}

void brace(Units& units, Formation& formation) {
  for (Post& post : formation.posts) {
    if (!is_ours(units, formation, post)) {
      post.has_shield_up = false;
      continue;
    }
    const Row row = units.row(post.who);
    own_walker(units, row).is_rooted =
        formation.state == FormationState::established && is_in_place(units, formation, post);
    post.has_shield_up = should_shield(units, formation, post) &&
                         dot(flat(units.bodies.facings[row]), post.facing) > kSquarely &&
                         (post.has_shield_up || (units.walkers[row].phase == Phase::standing &&
                                                 is_clear_of_strangers(units, formation, row)));
  }
}

float reach_of(const Units& units, const Formation& formation) {
  float reach = 0;
  for (const Post& post : formation.posts) {
    const std::optional<Row> row = units.find_row(post.who);
    const Vec2 half = right_of(post.facing) * (row ? conduct_of(units, *row).shield / 2 : 0);
    reach = std::max(
        {reach, distance(formation.centre, post.at + half), distance(formation.centre, post.at + -half)});
  }
  return reach;
}

bool has_been_left(const Units& units, const Formation& formation) {
  const std::optional<Row> row = units.find_row(formation.subject);
  if (!row || formation.state != FormationState::established || !formation.has_verdict ||
      formation.has_subject)
    return false;
  const Body& body = units.bodies.rows[*row];
  return body.readiness == Readiness::ready &&
         units.bodies.positions[*row].y - body.floor <= body.profile.step;
}

bool awaits_shield(const Units& units, const Formation& formation, const Post& post) {
  return !post.has_shield_up && should_shield(units, formation, post);
}

}  // namespace maniple
