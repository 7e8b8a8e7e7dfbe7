#include "units/traffic/turn_taking.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "units/traffic/settings.hpp"
#include "units/traffic/waiting_area.hpp"

namespace maniple {
namespace {

constexpr float kOpposed = -0.5F;             // cosine
constexpr float kOneStream = 0.6F;            // cosine
constexpr float kSameMouth = 1.5F;            // m
constexpr float kLongPassage = 20;            // radii
constexpr float kAboutToEnter = 3;            // radii
constexpr float kBlockFollowsAt = 3;          // m from a block's last rank to a mouth, when the next sets off
constexpr std::size_t kMouthDepth = 3;        // cross-sections
constexpr std::size_t kMaxHeldStretches = 8;  // by one body

/// A run of cross-sections that is granted as a whole. Single file and junctions are bottlenecks, which are
/// stretches of their own within a street's stretch.
struct Stretch {
  PassageKind kind = PassageKind::street;
  std::span<const CrossSection> sections;
  bool is_claimed_whole = false;  ///< A crowd requests a long street and the single file in it all at once.

  const CrossSection& mouth() const { return sections.front(); }
  bool is_entered() const { return mouth().ahead <= 0; }
};

/// The other bodies' claims on a stretch.
struct Rivals {
  Id holder;
  const Flow* waiting = nullptr;  ///< The flow whose waiter has waited longest.
  Tick opened = 0;                ///< When the turn began of a platoon that could be joined.
};

/// The bodies that go the requester's way through a cross-section, including the requester.
struct Stream {
  float bodies = 0;
  float radius = 0;  ///< m, of the widest
};

class TurnDecision {
 public:
  /// Writes nothing but measurements of fullness, to `measurer`. Without that, it may be left unsure.
  TurnDecision(const FlowTable& flows, const Clock& clock, const Bodies& bodies,
               std::span<const CrossSection> sections, const TurnRequest& request,
               const TurnContext* measurer, WaitingAreaCache* waiting_areas = nullptr)
      : flows_(flows),
        clock_(clock),
        bodies_(bodies),
        measurer_(measurer),
        waiting_areas_(waiting_areas),
        sections_(sections),
        request_(request),
        who_(bodies.ids[request.row]),
        radius_(bodies.rows[request.row].params.radius),
        since_(request.waits_since != 0 ? request.waits_since : clock.tick + 1) {
    ask();
    for_each_held([&](const Stretch& stretch) { join_platoon(stretch); });
  }

  const TurnResult& result() const { return turn_; }

  /// Calls `action(section, claim)` for the body's place in a queue, and for each flow that it holds.
  template <class Action>
  void for_each_claim(const Action& action) const {
    for_each_remaining(awaited_, [&](const CrossSection& section) {
      action(section, {.radius = radius_, .waiter = who_, .waits_since = since_, .waiter_is_next = is_next_});
    });
    for_each_held([&](const Stretch& stretch) {
      for_each_remaining(stretch, [&](const CrossSection& section) {
        action(section, {.radius = radius_, .holder = who_, .priority_number = request_.priority_number});
      });
    });
  }

  /// Calls `action(section)` where other blocks must wait behind this one.
  template <class Action>
  void for_each_merge(const Action& action) const {
    for_each_held([&](const Stretch& stretch) {
      if ((stretch.is_entered() || turn_.waits_at == nullptr) &&
          stretch.mouth().ahead + request_.length >= kBlockFollowsAt)
        std::ranges::for_each(merge_of(stretch), action);
    });
  }

  /// Whether the body only carries on as before, on flows that exist and with turns that have begun.
  bool is_renewal() const {
    const bool waits_on = request_.is_waiting
                              ? turn_.waits_at != nullptr && turn_.waits_at->middle == request_.queues_for
                              : turn_.waits_at == nullptr;
    bool renews = !is_unsure_ && waits_on && (turn_.is_refused || request_.waits_since == 0);
    for_each_remaining(awaited_, [&](const CrossSection& section) {
      renews = renews && flow_of(flows_, section) != kNoFlow;
    });
    for_each_held([&](const Stretch& stretch) {
      for_each_remaining(stretch, [&](const CrossSection& section) {
        renews = renews && flow_of(flows_, section) != kNoFlow &&
                 (stretch.is_entered() || flows_.list[section.flow].is_held(clock_));
      });
    });
    return renews;
  }

 private:
  bool is_block() const { return request_.length > 0; }
  bool is_passed(const CrossSection& section) const { return section.ahead < -request_.length - 2 * radius_; }

  /// Requests one street and one bottleneck at a time, beyond those that the body is in.
  void ask() {
    bool has_street_ahead = false;
    for (std::size_t i = 0, bottleneck_end = 0; i < sections_.size() && turn_.waits_at == nullptr; ++i) {
      if (!sections_[i].follows_on) {
        if (std::exchange(has_street_ahead, sections_[i].ahead > 0)) return;
        consider(street_from(i));
      }
      if (sections_[i].kind == PassageKind::street || i < bottleneck_end || turn_.waits_at != nullptr)
        continue;
      const Stretch bottleneck = bottleneck_from(i);
      bottleneck_end = i + bottleneck.sections.size();
      consider(bottleneck);
      if (!bottleneck.is_entered()) return;
    }
  }

  Stretch street_from(std::size_t first) const {
    std::size_t end = first + 1;
    while (end < sections_.size() && sections_[end].follows_on) ++end;
    const CrossSection& last = sections_[end - 1];
    const bool is_long = last.ahead - sections_[first].ahead > kLongPassage * radius_;
    return {PassageKind::street, sections_.subspan(first, end - first),
            is_long && crowd_at(last) >= traffic::kCrowd};
  }

  /// A bottleneck runs on to the next of its kind, unless the whole requester fits between the two.
  Stretch bottleneck_from(std::size_t first) const {
    const float room = std::max(traffic::kSameSingleFile * radius_, request_.length);
    std::size_t last = first;
    for (std::size_t i = first + 1; i < sections_.size() && sections_[i].ahead - sections_[last].ahead < room;
         ++i)
      last = sections_[i].kind == sections_[first].kind ? i : last;
    return {sections_[first].kind, sections_.subspan(first, last + 1 - first)};
  }

  bool is_remaining(const Stretch& stretch, const CrossSection& section) const {
    const bool is_of_it = section.kind == stretch.kind ||
                          (stretch.is_claimed_whole && section.kind == PassageKind::single_file);
    return is_of_it && !is_passed(section);
  }

  template <class Action>
  void for_each_remaining(const Stretch& stretch, const Action& action) const {
    for (const CrossSection& section : stretch.sections) {
      if (is_remaining(stretch, section)) action(section);
    }
  }

  /// Calls `action` with each stretch that is granted, and that the body is in or is coming to.
  template <class Action>
  void for_each_held(const Action& action) const {
    const bool goes_on = !turn_.is_refused || turn_.waits_at == nullptr;
    for (const Stretch& stretch : std::span(granted_).first(request_.claims_turn ? grants_ : 0)) {
      const bool is_coming = !request_.is_stalled || stretch.mouth().ahead < kAboutToEnter * radius_;
      if (stretch.is_entered() || (goes_on && is_coming)) action(stretch);
    }
  }

  Stream stream_at(const CrossSection& section) const {
    Stream stream = {request_.bodies, radius_};
    flows_.for_each_at(section.middle, [&](const Flow& flow) {
      if (dot(flow.heading, section.heading) > kOneStream)
        stream = {std::max(stream.bodies, flow.demand.bodies()), std::max(stream.radius, flow.radius)};
    });
    return stream;
  }

  float crowd_at(const CrossSection& section) const { return stream_at(section).bodies; }

  bool has_oncoming(const CrossSection& section) const {
    bool found = false;
    flows_.for_each_at(section.middle, [&](const Flow& flow) {
      found = found || (flow.is_held(clock_) && dot(flow.heading, section.heading) < kOpposed);
    });
    return found;
  }

  void consider(const Stretch& stretch) {
    if (is_passed(stretch.sections.back()) || grants_ == kMaxHeldStretches || is_door_approach(stretch))
      return;
    if (stretch.is_entered()) {
      is_in_bottleneck_ = is_in_bottleneck_ || stretch.kind != PassageKind::street;
    } else if (is_in_bottleneck_ || stretch.mouth().ahead > asks_from(stretch) || is_in_exit(stretch)) {
      return;
    } else if (const Id rival = rival_for(stretch);
               rival && !request_.is_committed && can_wait_for(stretch)) {
      wait(stretch, rival);
      return;
    } else if (const Id block = block_ahead(stretch)) {
      // The block keeps its turn while it waits.
      turn_.waits_at = &stretch.mouth();
      turn_.waits_for = block;
    }
    granted_[grants_++] = stretch;
  }

  /// The few wider sections at the ends of a single-file door are granted with that door.
  static bool is_door_approach(const Stretch& stretch) {
    return stretch.kind == PassageKind::street && !stretch.is_claimed_whole &&
           std::ranges::none_of(stretch.sections, &CrossSection::is_in_street) &&
           std::ranges::count(stretch.sections, PassageKind::single_file, &CrossSection::kind) > 0;
  }

  /// The distance in m before a mouth, including the room that a block needs to close its files.
  float before_funnel(const CrossSection& mouth, float radii) const {
    return request_.lead + radii * radius_ +
           std::max(request_.half_width - mouth.width / 2, 0.0F) / kCorridorTaper;
  }

  /// m before a passage at which the turn is requested.
  float asks_from(const Stretch& stretch) const {
    const CrossSection& mouth = stretch.mouth();
    if (request_.queues_for && distance_xz(*request_.queues_for, mouth.middle) < kSameMouth + mouth.width / 2)
      return kEndless;
    if (stretch.kind == PassageKind::junction)
      return request_.lead + traffic::kJunctionRequestRange * radius_;
    return before_funnel(mouth, is_block() ? traffic::kBlockRequestRange
                                           : traffic::kRequestRange + std::sqrt(crowd_at(mouth) - 1));
  }

  /// A body does not stop in the way of those that come out of the passage behind it.
  bool is_in_exit(const Stretch& stretch) const {
    const CrossSection& mouth = stretch.mouth();
    if (mouth.follows_on || &mouth == sections_.data() || is_block()) return false;
    return -(&mouth - 1)->ahead <
           std::min(traffic::kExitLength * radius_, mouth.ahead - traffic::kMouth * radius_);
  }

  bool has_room_before(const CrossSection& mouth) const {
    const Surface& surface = bodies_.surface(request_.row);
    return waiting_areas_ != nullptr ? waiting_areas_->has_waiting_area(surface, mouth, radius_)
                                     : has_waiting_area(surface, mouth, radius_);
  }

  bool can_wait_for(const Stretch& stretch) const {
    if (stretch.kind != PassageKind::junction) return request_.is_idle || has_room_before(stretch.mouth());
    // In a two-way street, a waiting body would also stop the oncoming stream.
    const CrossSection& street = *(&stretch.mouth() - 1);
    return can_split(street, radius_) ||
           (street.width >= traffic::kMinJunctionStreetWidth * radius_ && !has_oncoming(street));
  }

  bool conflicts(const Stretch& stretch, const CrossSection& section, const Flow& flow) const {
    const bool is_junction = section.kind == PassageKind::junction;
    const bool meets =
        is_junction ? crosses(section, flow, radius_) : dot(flow.heading, section.heading) < kOpposed;
    if (!meets || flow.is_in_junction != is_junction) return false;
    // Both streams must reach the same answer. If only one took turns, the other would keep taking its turn.
    const auto [own, widest] = stream_at(section);
    if (section.kind == stretch.kind &&
        section.width + 2 * radius_ < traffic::kPassingWidth * (widest + flow.radius))
      return true;
    const float files = 1 + section.width / (traffic::kFileWidth * radius_);
    const float crowd = std::max(traffic::kCrowdPerFile * files, traffic::kOpposedCrowd);
    const Headcount& others =
        request_.keeps_right && can_split(section, radius_) ? flow.full_width : flow.demand;
    // A waiting crowd lets most of the oncoming crowd out first, or it would push the last of them back.
    const bool does_larger_wait =
        own > others.bodies() ? request_.waits_since != 0 : flow.waiter.is_live(clock_);
    return std::max(own, others.bodies()) >= crowd &&
           std::min(own, others.bodies()) >=
               (does_larger_wait && section.is_in_street ? traffic::kTailOfCrowd * crowd : crowd);
  }

  void add_rivals(const Stretch& stretch, const CrossSection& section, const Flow& flow,
                  Rivals& rivals) const {
    const bool is_held = flow.is_held(clock_);
    const bool is_awaited = flow.waiter.is_live(clock_) && flow.waiter.who != who_;
    if (!is_held && !is_awaited) return;
    if (is_held && request_.is_idle && section.kind == PassageKind::single_file)
      rivals.holder = flow.holder.who;
    if (is_held && dot(flow.heading, section.heading) > kOneStream)
      rivals.opened = std::max(rivals.opened, flow.turn_started);
    if (!conflicts(stretch, section, flow)) return;
    if (is_held && !rivals.holder && flow.holder.who != who_) rivals.holder = flow.holder.who;
    if (is_awaited && (rivals.waiting == nullptr || flow.waits_since < rivals.waiting->waits_since))
      rivals.waiting = &flow;
  }

  /// The body that has a better right to the passage, if any.
  Id rival_for(const Stretch& stretch) {
    Rivals rivals;
    for (const CrossSection& section : stretch.sections) {
      if (rivals.holder) break;
      if (!is_remaining(stretch, section)) continue;
      flows_.for_each_at(section.middle,
                         [&](const Flow& flow) { add_rivals(stretch, section, flow, rivals); });
    }
    is_next_ = !rivals.holder;
    if (rivals.holder || rivals.waiting == nullptr) return rivals.holder;
    turn_.is_contested = true;
    const Id waiter = rivals.waiting->waiter.who;
    const bool is_first = goes_before(*rivals.waiting, rivals.opened);
    const float pressure = back_pressure(stretch);
    return pressure > traffic::kFullerBy || (pressure > -traffic::kFullerBy && !is_first) ? waiter : Id{};
  }

  /// How much fuller the floor is at the far end. Nobody enters a full room while others wait to leave it.
  float back_pressure(const Stretch& stretch) {
    if (stretch.kind == PassageKind::junction || is_block()) return 0;
    const CrossSection& end = stretch.sections.back();
    const float beyond = fullness(end.middle, end.heading);
    return beyond - fullness(stretch.mouth().middle, -stretch.mouth().heading);
  }

  float fullness(Vec3 at, Vec2 heading) {
    if (measurer_ != nullptr) return fullness_beyond(*measurer_, at, heading, radius_);
    const std::optional<float> known = known_fullness(flows_, clock_, at, heading);
    is_unsure_ = is_unsure_ || !known;
    return known.value_or(0.0F);
  }

  bool goes_before(const Flow& rival, Tick platoon_opened) const {
    if (request_.is_idle) return false;
    // A rival that could not go anyway is no reason to wait, until it has been kept for a whole turn.
    const Tick kept_since = std::min(std::max(platoon_opened, rival.waits_since), clock_.tick);
    const bool is_overdue = clock_.seconds_since(kept_since) >= traffic::kMaxTurnTime;
    if (platoon_opened != 0) return !is_overdue;
    return (!rival.waiter_is_next && !is_overdue) ||
           has_waited_longer(who_, since_, rival.waiter.who, rival.waits_since);
  }

  /// The cross-sections at which blocks merge; empty unless the requester is a block near them.
  std::span<const CrossSection> merge_of(const Stretch& stretch) const {
    const bool merges = is_block() && stretch.kind != PassageKind::junction &&
                        stretch.mouth().ahead < before_funnel(stretch.mouth(), traffic::kBlockMergeRange);
    return stretch.sections.first(merges ? std::min(stretch.sections.size(), kMouthDepth) : 0);
  }

  Id block_ahead(const Stretch& stretch) const {
    Id found;
    for (const CrossSection& section : merge_of(stretch)) {
      flows_.for_each_at(section.middle, [&](const Flow& flow) {
        if (flow.block.is_live(clock_) && flow.block.who != who_ &&
            dot(flow.heading, section.heading) > kOneStream)
          found = flow.block.who;
      });
    }
    return found;
  }

  void wait(const Stretch& stretch, Id rival) {
    turn_.is_refused = turn_.is_contested = true;
    // A body may go on as far as the edge of a junction.
    if (stretch.kind != PassageKind::junction || request_.queues_for ||
        stretch.mouth().ahead < request_.lead + traffic::kJunctionStopRange * radius_) {
      turn_.waits_at = &stretch.mouth();
      turn_.waits_for = rival;
      turn_.crowd = crowd_at(stretch.mouth());
    }
    if (request_.claims_turn) awaited_ = stretch;
  }

  /// The bottleneck that the body is in or at takes precedence over the street round it.
  void join_platoon(const Stretch& stretch) {
    if (turn_.platoon != 0 && turn_.remaining.front().kind != PassageKind::street) return;
    const auto next = std::ranges::find_if(
        stretch.sections, [&](const CrossSection& section) { return is_remaining(stretch, section); });
    if (next == stretch.sections.end() || (!is_block() && (crowd_at(*next) < traffic::kPlatoon ||
                                                           has_oncoming(*next) || !can_wait_for(stretch))))
      return;
    const std::uint32_t flow = flow_of(flows_, *next);
    const bool is_oldest =
        flow == kNoFlow || flows_.list[flow].would_be_holder(request_.priority_number, clock_);
    turn_.platoon = is_oldest ? request_.priority_number : flows_.list[flow].priority_number;
    turn_.remaining = {next, stretch.sections.end()};
  }

  const FlowTable& flows_;
  const Clock& clock_;
  const Bodies& bodies_;
  const TurnContext* measurer_;
  WaitingAreaCache* waiting_areas_;
  std::span<const CrossSection> sections_;
  const TurnRequest& request_;
  Id who_;
  float radius_;
  Tick since_;  ///< When the body began to wait, or would begin.
  TurnResult turn_;
  std::array<Stretch, kMaxHeldStretches> granted_;
  std::size_t grants_ = 0;
  Stretch awaited_;  ///< Empty unless the body claims a place in its queue.
  bool is_unsure_ = false;
  bool is_next_ = false;           ///< As `Flow::waiter_is_next`.
  bool is_in_bottleneck_ = false;  ///< The body is in single file or a junction.
};

}  // namespace

TurnResult request_turn(const TurnContext& ctx, std::span<const CrossSection> sections,
                        const TurnRequest& request) {
  const TurnDecision decision(ctx.flows, ctx.clock, ctx.bodies, sections, request, &ctx);
  decision.for_each_claim([&](const CrossSection& section, const FlowClaim& claim) {
    claim_flow(ctx.flows, ctx.clock, section, claim);
  });
  decision.for_each_merge([&](const CrossSection& section) {
    ctx.flows.find_or_add(section, ctx.bodies.rows[request.row].params.radius).block =
        hold_for(ctx.bodies.ids[request.row], ctx.clock);
  });
  return decision.result();
}

std::optional<TurnResult> renew_turn(const FlowTable& flows, const Clock& clock, const Bodies& bodies,
                                     std::span<const CrossSection> sections, const TurnRequest& request,
                                     WaitingAreaCache& waiting_areas, ClaimBuffer& claims) {
  const TurnDecision decision(flows, clock, bodies, sections, request, nullptr, &waiting_areas);
  if (!decision.is_renewal()) return std::nullopt;
  decision.for_each_claim(
      [&](const CrossSection& section, const FlowClaim& claim) { claims.add(section, claim); });
  return decision.result();
}

}  // namespace maniple
