#include "units/traffic/admission.hpp"

#include <algorithm>
#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/traffic/load.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/turns.hpp"

namespace maniple {
namespace {

constexpr float kStoppingTime = 0.45F;  // s, which includes the wait for its next look
constexpr float kHeldUpAfter = 0.5F;    // s
constexpr float kBackwards = 0.7F;      // for each metre sideways, out of a mouth
constexpr float kSpreading = 0.25F;     // of what others are too near by; more would overshoot
constexpr float kWorthAStep = 0.25F;    // radii that those round it are too near by
constexpr std::size_t kQueueDepth = 3;  // cross-sections

class Admission {
 public:
  Admission(Units& units, Row row, Neighbours& neighbours, std::span<const CrossSection> sections)
      : units_(units),
        row_(row),
        walker_(own_walker(units, row)),
        right_(walker_.right_of_way),
        body_(units.bodies.rows[row]),
        radius_(body_.profile.radius),
        neighbours_(neighbours),
        sections_(sections) {}

  void run() {
    for (const CrossSection& section : sections_) {
      if (section.ahead > 0) break;
      right_.behind = {section.middle, section.heading, 0, section.width};
    }
    const bool is_idle = is_returning(walker_);
    const bool is_held = walker_.phase == Phase::held;
    if (!is_idle) heed_load();
    const Turn turn = take_turn(
        {units_.flows, units_.clock, units_.bodies, neighbours_}, sections_,
        {.row = row_,
         .number = right_.number,
         .waits_since = right_.waits_since,
         .lead = kStoppingTime * walker_.speed,
         .queues_for = queue(),
         .holds = !is_idle && (is_held || !body_.gives_way),
         .is_held_up = !is_held && units_.clock.seconds_since(walker_.progress.own_when) > kHeldUpAfter,
         .is_idle = is_idle});
    right_.note_refusal(turn.is_refused, units_.clock.tick);
    if (turn.waits_at != nullptr) {
      wait(turn);
    } else {
      go(turn);
    }
  }

 private:
  void heed_load() {
    Flows& flows = units_.flows;
    if (std::exchange(right_.counted, flows.period) == flows.period) return;
    count_load(flows, sections_, {radius_});
    // One that turned round in a platoon would meet those behind it.
    const auto periods = static_cast<std::uint32_t>(traffic::kReroutePeriod / traffic::kLoadPeriod);
    if ((flows.period + units_.bodies.ids[row_].index) % periods != 0 || right_.platoon != 0 ||
        trunk_of(units_, walker_) != nullptr || awaits_route(walker_) || walker_.stand_off > 0)
      return;
    const float left = to_go(walker_, units_.bodies.footing(row_));
    if (is_clear_gain(left + load_cost(flows, sections_, radius_), left - right_.longer))
      join_backlog(units_, row_, Backlog::reroutes);
  }

  /// Behind one that waits for its turn, it waits too, however far back that is.
  std::optional<Vec3> queue() const {
    const std::optional<Row> ahead = units_.find_row(body_.blocker);
    const Walker& walker = ahead && walker_.phase != Phase::held ? units_.walkers[*ahead] : walker_;
    return walker.phase == Phase::held ? std::optional(walker.right_of_way.queue_head) : std::nullopt;
  }

  /// Back from the mouth, and off the line of those who come out.
  Vec2 way_aside(const Turn& turn) const {
    CrossSection mouth = *turn.waits_at;
    if (mouth.kind == PassageKind::junction) return {};
    const Route* branch = branch_of(units_, walker_);
    if (mouth.width == 0 && branch != nullptr && branch->crossing.link) mouth.middle = branch->crossing.from;
    const float spread = std::min((std::sqrt(turn.crowd) + 1) / 2, 2.0F) * radius_;
    const Vec2 offset = between(mouth.middle, units_.bodies.positions[row_]);
    const float right = cross(mouth.heading, offset);
    const Vec2 sideways =
        right_of(mouth.heading) * (right >= -0.1F * radius_ || mouth.follows_on ? 1.0F : -1.0F);
    if (length(offset) < traffic::kMouth * spread + mouth.width / 2)
      return direction(sideways - mouth.heading * kBackwards);
    return std::abs(right) < traffic::kExitLane * spread + mouth.width / 2 ? sideways : Vec2{};
  }

  /// Away from those who stand too near, in radii.
  Vec2 way_apart() const {
    const Bodies& bodies = units_.bodies;
    const Vec3 here = bodies.positions[row_];
    Vec2 apart;
    neighbours_.for_each_near(bodies, here, [&](Row other) {
      const Vec2 away = between(bodies.positions[other], here);
      const float wanted = traffic::kWaitingSpace * (radius_ + bodies.rows[other].profile.radius);
      if (length_squared(away) < square(wanted) &&
          std::abs(bodies.positions[other].y - here.y) < body_.profile.height)
        apart += direction(away) * ((wanted - length(away)) / radius_);
    });
    return length(apart) > kWorthAStep ? apart : Vec2{};
  }

  void wait(const Turn& turn) {
    right_.platoon = 0;
    right_.queue_head = turn.waits_at->middle;
    walker_.phase = Phase::held;
    const Vec2 spreading = way_apart() * (kSpreading * radius_ / traffic::kPeriod);
    walker_.manoeuvre.velocity = at_most(way_aside(turn) * traffic::kAsideSpeed + spreading,
                                         std::min(traffic::kAsideSpeed, walker_.speed));
    walker_.progress.obstacle = turn.waits_for;
  }

  void go(const Turn& turn) {
    if (walker_.phase == Phase::held) {
      walker_.phase = Phase::travelling;
      walker_.progress.end_wait();
    }
    right_.platoon = turn.platoon;
    if (turn.now.empty()) return;
    const std::span<const CrossSection> near = turn.now.first(std::min(turn.now.size(), kQueueDepth));
    right_.in_file =
        std::ranges::min(near, {}, &CrossSection::width).width < 2 * traffic::kFileWidth * radius_;
    right_.queue_head = near.back().middle + near.back().heading * (traffic::kMouth * radius_);
  }

  Units& units_;
  Row row_;
  Walker& walker_;
  RightOfWay& right_;
  const Body& body_;
  float radius_;
  Neighbours& neighbours_;
  std::span<const CrossSection> sections_;
};

}  // namespace

void read_course(const Units& units, Row row, Itinerary& itinerary) {
  const Walker& walker = units.walkers[row];
  const Vec3 here = units.bodies.footing(row);
  const float left = to_go(walker, here);
  itinerary.begin(units.bodies.rows[row].profile.radius);
  const Chokepoint& behind = walker.right_of_way.behind;
  if (const float back = span_of(behind.middle, here);
      behind.heading != Vec2{} && back < Itinerary::kLooksBack)
    itinerary.start_after(behind, -back);
  if (const Route* branch = branch_of(units, walker))
    itinerary.add(*branch, left - beyond_branch(units, walker));
  if (const Route* trunk = trunk_of(units, walker))
    itinerary.add(*trunk, left - distance(trunk->end, walker.goal));
  itinerary.finish();
}

bool pass_through(Units& units, Row row, Neighbours& neighbours, Itinerary& scratch) {
  const Walker& walker = units.walkers[row];
  if (walker.phase != Phase::travelling && walker.phase != Phase::held) return false;
  const bool was_in_platoon = walker.right_of_way.platoon != 0;
  read_course(units, row, scratch);
  const std::span<const CrossSection> sections = scratch.sections();
  Admission(units, row, neighbours, sections).run();
  return was_in_platoon && walker.right_of_way.platoon == 0 &&
         (sections.empty() || sections.back().ahead < 0);
}

void hold_link(Units& units, Row row, const Rail& rail, Neighbours& neighbours) {
  const Chokepoint link = narrow_of_link(rail.entrance, rail.exit);
  const CrossSection section = {
      .middle = link.middle, .heading = link.heading, .kind = PassageKind::single_file};
  take_turn({units.flows, units.clock, units.bodies, neighbours}, {&section, 1},
            {.row = row, .number = units.walkers[row].right_of_way.number});
}

}  // namespace maniple
