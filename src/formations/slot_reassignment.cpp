#include "formations/slot_reassignment.hpp"

#include <algorithm>
#include <array>

#include "formations/members.hpp"
#include "formations/slot_assignment.hpp"
#include "geometry/matching.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr float kHeldUp = 0.3F;            // s
constexpr std::uint32_t kMostRelays = 16;  // in one assembly
constexpr float kGoingRound = 3;           // m that it counts for to pass the subject, or to lose a Blocker
constexpr float kPinched = 12;       // m, likewise, where the subject stands too near a wall to be passed
constexpr double kWorthwhile = 0.9;  // of the cost as it is
constexpr float kBerth = 1.5F;       // of two radii, that a bystander is to keep from each slot
constexpr double kNoWay = 1e9;

class Relay {
 public:
  Relay(const Formation& formation, std::span<FormationSlot* const> posts, const FormationContext& ctx)
      : formation_(formation), posts_(posts), ctx_(ctx), is_measured_(posts.size() * posts.size()) {
    costs_.reserve(is_measured_.size());
    for (std::size_t pair = 0; pair < is_measured_.size(); ++pair)
      costs_.push_back(cost_of(pair, distance(start_of(pair), end_of(pair))));
  }

  /// For each post, the one whose unit it is to have. Nothing if that would gain little.
  std::vector<std::size_t> solve() {
    const std::size_t count = posts_.size();
    std::vector<std::size_t> from;
    for (bool is_new = true; is_new;) {
      from = cheapest_matching(costs_, count);
      ctx_.nav.add_work(costs_.size() * count / 64);
      is_new = false;
      for (std::size_t post = 0; post < count; ++post) is_new = measure(post * count + from[post]) || is_new;
    }
    double gain = 0;
    for (std::size_t post = 0; post < count; ++post) {
      if (from[post] == post) continue;
      measure(post * count + post);
      gain += kWorthwhile * costs_[post * count + post] - costs_[post * count + from[post]];
    }
    if (gain <= 0) from.clear();
    return from;
  }

 private:
  const FormationSlot& post_of(std::size_t pair) const { return *posts_[pair / posts_.size()]; }
  Row row_of(std::size_t pair) const { return ctx_.registry.row(posts_[pair % posts_.size()]->who); }
  Vec3 start_of(std::size_t pair) const { return ctx_.bodies.floor_point(row_of(pair)); }
  Vec3 end_of(std::size_t pair) const { return place_of(formation_, post_of(pair)); }

  double cost_of(std::size_t pair, float walk) const {
    const Row row = row_of(pair);
    if (post_of(pair).duty != Duty::post && conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker &&
        conduct_of(ctx_.agents, ctx_.ai, ctx_.registry.row(post_of(pair).who)).role == Role::blocker)
      walk += kGoingRound;
    return square(walk + passing_the_subject(pair));
  }

  float passing_the_subject(std::size_t pair) const {
    const Bodies& bodies = ctx_.bodies;
    const std::optional<Row> subject = ctx_.registry.find_row(formation_.subject);
    if (!subject) return 0;
    const Row row = row_of(pair);
    const Vec3 at = bodies.floor_point(*subject);
    const Vec2 aside = to_segment(at, start_of(pair), end_of(pair));
    const float berth = bodies.rows[row].params.radius + formation_.subject_radius;
    if (length(aside) >= berth) return 0;
    if (bodies.surface(row).locate(at + direction(aside) * berth, 0.02F).found == Answer::no) return kPinched;
    return length(aside) < 0.9F * berth ? kGoingRound : 0;
  }

  /// Puts the real walk in place of the straight line. False if that was done before.
  bool measure(std::size_t pair) {
    if (is_measured_[pair]) return false;
    is_measured_[pair] = true;
    const float walk = path_lengths_to(row_of(pair), std::array{end_of(pair)}, ctx_).front();
    costs_[pair] = walk < kEndless ? cost_of(pair, walk) : kNoWay;
    return true;
  }

  const Formation& formation_;
  std::span<FormationSlot* const> posts_;
  const FormationContext& ctx_;
  std::vector<double> costs_;  ///< A row for each post, and a column for each post's unit.
  std::vector<bool> is_measured_;
};

/// A unit that idles on or beside a slot, and is nobody's, takes a place further out for its own.
void shoo(const Formation& formation, Id who, const FormationContext& ctx) {
  const std::optional<Row> row = ctx.registry.find_row(who);
  if (!row || !is_summonable(ctx, *row) || move_of(ctx.registry, ctx.moves, who) != nullptr ||
      ctx.bodies.rows[*row].mover == Mover::host_navigates)
    return;
  const BodyParams& body = ctx.bodies.rows[*row].params;
  const float berth = kBerth * (body.radius + formation.widest.radius);
  const auto is_clear = [&](Vec3 place) {
    return std::ranges::none_of(formation.slots, [&](const FormationSlot& post) {
      return std::min(distance(place, post.at), distance(place, place_of(formation, post))) < berth;
    });
  };
  if (is_clear(ctx.agents[*row].goal)) return;
  const Vec3 here = ctx.bodies.floor_point(*row);
  const Vec2 out = direction(between(formation.centre, here), formation.facing);
  for (const float far : {1.5F, 2.5F, 4.0F}) {
    for (const Vec2 way : {out, direction(out + right_of(out)), direction(out - right_of(out)), right_of(out),
                           -right_of(out), -out}) {
      const Vec3 spot = here + way * (far * berth);
      const Trace walk = ctx.nav.trace(ctx.bodies.surface(*row), here, spot);
      if (walk.clear != Answer::yes || !is_clear(spot)) continue;
      set_goal(ctx, *row, {.goal = raised(flat(spot), walk.height), .tolerance = berth / 4});
      request_path(ctx.bodies, ctx.agents, *row);
      return;
    }
  }
}

}  // namespace

void reassign_slots(Formation& formation, const FormationContext& ctx) {
  const auto is_held_up = [&](const FormationSlot& post) {
    return has_member(ctx.registry, ctx.ledger, formation, post) &&
           is_on_its_way(ctx.registry, ctx.moves, post) &&
           ctx.bodies.rows[ctx.registry.row(post.who)].blocker &&
           ctx.clock.seconds_since(ctx.agents[ctx.registry.row(post.who)].progress.own_progress_tick) >=
               kHeldUp;
  };
  if (ctx.clock.tick % std::max<Tick>(1, ctx.clock.ticks(kHeldUp)) != 0) return;
  for (const FormationSlot& post : formation.slots) {
    if (is_held_up(post)) shoo(formation, ctx.bodies.rows[ctx.registry.row(post.who)].blocker, ctx);
  }
  const auto late = std::ranges::find_if(formation.slots, is_held_up);
  if (late == formation.slots.end() || formation.reassignments >= kMostRelays) return;

  std::vector<FormationSlot*> posts;
  std::vector<Id> holders;
  for (FormationSlot& post : formation.slots) {
    if (!has_member(ctx.registry, ctx.ledger, formation, post) || !post.is_sent ||
        post.stages != late->stages || post.gate != GatePhase::none)
      continue;
    posts.push_back(&post);
    holders.push_back(post.who);
  }
  const std::vector<std::size_t> from = Relay(formation, posts, ctx).solve();
  formation.reassignments += from.empty() ? 0 : 1;
  for (std::size_t post = 0; post < from.size(); ++post) {
    if (from[post] == post) continue;
    posts[post]->who = holders[from[post]];
    send_member(ctx, formation, *posts[post], place_of(formation, *posts[post]), 0);
  }
}

}  // namespace maniple
