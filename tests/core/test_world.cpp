#include "core/test_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace maniple {

void PrintTo(const Vec3& point, std::ostream* out) {
  *out << '[' << point.x << ", " << point.y << ", " << point.z << ']';
}

void PrintTo(const Id& id, std::ostream* out) { *out << '#' << id.index << ':' << id.generation; }

}  // namespace maniple

namespace maniple::test {
namespace {

constexpr float kMaxOverlap = 0.05F;  // of the two radii together
constexpr float kMaxInWall = 0.1F;    // m
constexpr float kMaxOffFloor = 0.1F;  // m

WorldDef on(Level& level, WorldDef def) {
  if (def.terrain == nullptr) def.terrain = &level;
  return def;
}

template <class T>
T value_of(const Result<T>& result) {
  if (!result) ADD_FAILURE() << result.error().message;
  return *result;
}

}  // namespace

TestWorld::TestWorld(TestLevel layout, WorldDef def)
    : layout_(std::move(layout)),
      level_(layout_.level()),
      rate_(static_cast<float>(def.tick_rate)),
      world_(on(level_, std::move(def))) {}

Id TestWorld::unit(Vec3 at, const Profile& profile) {
  return value_of(world_.add_unit({.at = at, .profile = profile}));
}

Id TestWorld::player(Vec3 at) { return value_of(world_.add_player({.at = at})); }

Id TestWorld::squad(const SquadDef& def) { return value_of(world_.add_squad(def)); }

Serial TestWorld::move(Id id, const MoveDef& def) {
  const Serial serial = value_of(world_.move(id, def));
  if (def.snap == 0) goals_[serial] = def.to;
  return serial;
}

void TestWorld::step() {
  std::map<std::uint64_t, Vec3> before;
  for (std::size_t i = 0; i < world_.ids().size(); ++i) before[key(world_.ids()[i])] = world_.positions()[i];
  world_.step();
  std::vector<BodyInfo> bodies;
  for (const Id id : world_.ids()) {
    bodies.push_back(*world_.body(id));
    const bool was_put = std::ranges::any_of(world_.events(), [&](const Event& event) {
      return (event.kind == EventKind::staged_unseen && event.owner == id) ||
             (event.kind == EventKind::crossing_ended && event.who == id);
    });
    judge_body(id, was_put ? bodies.back().position : before.at(key(id)), bodies.back());
  }
  if (seconds() > overlap_allowed_until_) judge_overlaps(bodies);
  for (const Event& event : world_.events()) judge_event(event);
}

void TestWorld::run(float seconds) {
  for (long left = std::lround(seconds * rate_); left > 0; --left) step();
}

std::string TestWorld::finish(Serial serial, float seconds) {
  for (long left = std::lround(seconds * rate_); left > 0 && !endings_.contains(serial); --left) step();
  return std::string(endings_.contains(serial) ? name(endings_.at(serial).result) : "unfinished");
}

void TestWorld::allow_overlap(float seconds) { overlap_allowed_until_ = this->seconds() + seconds; }

float TestWorld::seconds() const { return static_cast<float>(world_.tick()) / rate_; }

Vec3 TestWorld::at(Id body) const { return value_of(world_.body(body)).position; }

float TestWorld::speed(Id body) const { return apart(value_of(world_.body(body)).velocity, {}); }

Activity TestWorld::activity(Id id) const { return value_of(world_.explain(id)).activity; }

std::vector<Vec3> TestWorld::soldiers(Id squad) const {
  const SquadInfo info = value_of(world_.squad(squad));
  std::vector<Vec3> points(info.soldiers.size());
  std::ranges::transform(info.soldiers, points.begin(), [&](Id soldier) { return at(soldier); });
  return points;
}

std::optional<Event> TestWorld::ending(Serial serial) const {
  return endings_.contains(serial) ? std::optional(endings_.at(serial)) : std::nullopt;
}

std::vector<Event> TestWorld::events_of(EventKind kind) const {
  std::vector<Event> found;
  std::ranges::copy_if(history_, std::back_inserter(found),
                       [&](const Event& event) { return event.kind == kind; });
  return found;
}

const std::vector<Vec3>& TestWorld::track(Id body) const { return tracks_.at(key(body)).points; }

float TestWorld::walked(Id body) const { return tracks_.at(key(body)).walked; }

float TestWorld::motion_over(float seconds) {
  const auto total = [&] {
    double sum = 0;
    for (const auto& [id, track] : tracks_) sum += track.walked;
    return sum;
  };
  const double before = total();
  run(seconds);
  return static_cast<float>(total() - before);
}

float TestWorld::reversals() const {
  return static_cast<float>(reversals_) / static_cast<float>(tracks_.size());
}

/// A fault tends to last for many ticks, so each kind is reported only once.
void TestWorld::require(bool holds, const char* fault, Id who, float amount) {
  if (holds || !reported_.insert(fault).second) return;
  const Result<BodyInfo> body = world_.body(who);
  ADD_FAILURE() << "tick " << world_.tick() << ": " << testing::PrintToString(who) << ' ' << fault << " ("
                << amount << ")" << (body ? " at " + testing::PrintToString(body->position) : "");
}

void TestWorld::judge_body(Id id, Vec3 from, const BodyInfo& body) {
  const Profile& profile = body.profile;
  const Vec3 to = body.position;
  const float length = apart(from, to);
  // A link has a speed of its own, and need not keep to floors or out of walls.
  const bool is_on_link = body.readiness == Readiness::on_link || on_links_.contains(key(id));
  require(is_on_link || length <= profile.speed / rate_ + kRounding, "outruns its speed", id, length * rate_);
  require(body.readiness != Readiness::floor_missing || to == from || is_on_link, "moves on missing floor",
          id, length);
  const float in_wall = profile.radius - layout_.gap_to_wall(to, profile.step, profile.height);
  require(is_on_link || in_wall <= kMaxInWall, "is in a wall", id, in_wall);
  const float off_floor = layout_.gap_to_floor(to, profile.radius);
  const bool is_falling = to.y < from.y && activity(id) == Activity::falling;
  require(off_floor <= kMaxOffFloor || is_falling || is_on_link, "is off the floor", id, off_floor);
  require(std::abs(apart(body.facing, {}) - 1) < 1e-3F, "has a facing that is not of length 1", id);

  Track& track = tracks_[key(id)];
  if (track.points.empty()) track.points.push_back(from);
  track.points.push_back(to);
  track.walked += length;
  const Vec3 stride = length * rate_ > 0.1F ? Vec3{to.x - from.x, 0, to.z - from.z} : Vec3{};
  if (stride.x * track.stride.x + stride.z * track.stride.z < 0) ++reversals_;
  track.stride = stride;
}

void TestWorld::judge_overlaps(const std::vector<BodyInfo>& bodies) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 a = bodies[i].position;
      const Vec3 b = bodies[j].position;
      const float touching = bodies[i].profile.radius + bodies[j].profile.radius;
      if (std::abs(a.x - b.x) > touching || std::abs(a.y - b.y) > 1) continue;
      const float overlap = 1 - apart(a, b) / touching;
      require(overlap <= kMaxOverlap, "overlaps another", world_.ids()[i], overlap);
    }
  }
}

void TestWorld::judge_event(const Event& event) {
  require(event.tick == world_.tick(), "has an event of another tick", event.who);
  history_.push_back(event);
  if (event.kind == EventKind::link_entered)
    require(on_links_.insert(key(event.who)).second, "enters a link while it is on one", event.who);
  if (event.kind == EventKind::link_left)
    require(on_links_.erase(key(event.who)) == 1, "leaves a link that it is not on", event.who);
  if (event.kind == EventKind::move_started) {
    require(event.serial > last_started_, "has a serial that did not rise", event.who);
    const bool is_free =
        std::ranges::none_of(open_, [&](const auto& move) { return move.second == event.who; });
    require(is_free, "has two moves at once", event.who);
    last_started_ = event.serial;
    open_[event.serial] = event.who;
  }
  if (event.kind != EventKind::move_ended) return;
  require(open_.contains(event.serial) && open_.at(event.serial) == event.who, "ends a move that is not open",
          event.who);
  open_.erase(event.serial);
  endings_[event.serial] = event;
  if (event.result == Outcome::partial) goals_.erase(event.serial);
  if (event.result != Outcome::arrived && event.result != Outcome::partial) return;
  if (const Result<SquadInfo> info = world_.squad(event.who)) {
    for (std::size_t i = 0; i < info->soldiers.size(); ++i) judge_arrival(info->soldiers[i], info->slots[i]);
  } else {
    const Vec3 asked = goals_.contains(event.serial) ? goals_.at(event.serial) : event.destination;
    judge_arrival(event.who, {asked.x, event.destination.y, asked.z});
  }
}

void TestWorld::judge_arrival(Id body, Vec3 goal) {
  const Profile profile = world_.body(body)->profile;
  const std::vector<Vec3>& points = tracks_.at(key(body)).points;
  const auto ticks = static_cast<std::size_t>(profile.settle * rate_);
  require(ticks < points.size(), "arrived before it could have settled", body);
  for (std::size_t back = 0; back <= ticks && back < points.size(); ++back) {
    const Vec3 point = points[points.size() - 1 - back];
    require(apart(point, goal) <= profile.tolerance + kRounding && std::abs(point.y - goal.y) <= profile.step,
            "arrived without having settled on its goal", body, apart(point, goal));
  }
}

}  // namespace maniple::test
