#include "traffic/kit/play.hpp"

#include <algorithm>
#include <ctime>
#include <limits>
#include <map>

#include "traffic/kit/motion.hpp"
#include "trips/places.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr double kTimeToRest = 30;    // s after the last move has ended
constexpr double kStillFor = 3;       // s without motion that count as rest
constexpr float kPlaceSlack = 0.01F;  // m beyond a body's tolerance
constexpr double kNever = std::numeric_limits<double>::infinity();

/// The time in s along the level's own path. The level does not know the links, so each is tried in turn.
double shortest_time(const Scene& scene, Level& level, const SquadDef& def, Vec3 to) {
  const Surface& surface = *checked(level.surface({.radius = def.profile.radius}));
  const auto walk = [&](Vec3 from, Vec3 goal) {
    const std::optional<float> route = test::route_length(surface, from, goal);
    return route ? *route / def.profile.speed : kNever;
  };
  double least = walk(def.at, to);
  for (const Piece& piece : scene.pieces) {
    const LinkDef& link = piece.link;
    const double crossing = distance_3d(link.from, link.to) / link.speed;
    least = std::min(least, walk(def.at, link.from) + crossing + walk(link.to, to));
    if (link.two_way) least = std::min(least, walk(def.at, link.to) + crossing + walk(link.from, to));
  }
  return least;
}

/// A unit or a squad.
struct Group {
  Id id;
  std::vector<Id> bodies;
  /// Where its bodies belong, in any order. A moving squad has no places until it arrives, since slots
  /// without room are shifted.
  std::vector<Vec3> places;
  float tolerance = 0;  ///< m
  double shortest = 0;  ///< s
};

Stage open_stage(const Start& start, Level& level) {
  Scene scene = start.scene;
  // A scene must name a level, though a stage never reads it.
  if (scene.level.file.empty()) scene.level.file = start.name + ".obj";
  return checked(Stage::open(scene, level, {.mover = [mover = start.mover](const Actor&) { return mover; }}));
}

class Runner {
 public:
  Runner(const Start& start, Level& level)
      : start_(start), stage_(open_stage(start, level)), meter_(stage_.world(), start.scene.tick_rate) {
    for (const Actor& actor : start.scene.actors) add_group(actor, level);
  }

  const World& world() const { return stage_.world(); }

  void step() {
    if (start_.mover == Mover::host_collides) move_hosted();
    const std::clock_t before = std::clock();
    stage_.step();
    score_.step_seconds += static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    meter_.observe();
    for (const Event& event : world().events()) {
      if (event.kind == EventKind::move_ended && event.purpose == Purpose::order) end_move(event);
    }
  }

  bool is_over() const {
    if (score_.open() > 0) return now() >= 60 + 3 * longest_walk_ + start_.queueing;
    return now() >= last_end_ + kTimeToRest + kStillFor || (is_still() && count_on_place() == body_count());
  }

  Score score() const {
    Score score = score_;
    score.starts = 1;
    score.flawless = score.arrived == score.moves ? 1 : 0;
    score.at_rest = score.open() == 0 && is_still() ? 1 : 0;
    score.bodies = body_count();
    score.on_place = count_on_place();
    score.reversals = meter_.reversals();
    score.overlap = meter_.deepest_overlap();
    score.ticks = world().tick();
    score.hash = world().hash();
    return score;
  }

 private:
  double seconds(std::uint64_t ticks) const { return static_cast<double>(ticks) / start_.scene.tick_rate; }
  double now() const { return seconds(world().tick()); }
  bool is_still() const { return seconds(world().tick() - meter_.still_since()) >= kStillFor; }
  int body_count() const { return static_cast<int>(world().ids().size()); }

  void add_group(const Actor& actor, Level& level) {
    const Id id = stage_.id_of(actor.name);
    const bool is_squad = actor.kind == ActorKind::squad;
    Group& group = groups_[actor.name];
    group = {id, is_squad ? world().squad(id)->soldiers : std::vector{id}, {}, actor.def.profile.tolerance};
    const auto order = std::ranges::find(start_.scene.orders, actor.name, &Order::who);
    if (order == start_.scene.orders.end()) {
      for (const Id body : group.bodies) group.places.push_back(world().body(body)->position);
      return;
    }
    if (!is_squad) group.places = {order->move.to};
    group.shortest = shortest_time(start_.scene, level, actor.def, order->move.to);
    if (group.shortest == kNever) throw std::runtime_error(start_.name + ": " + actor.name + " has no path");
    longest_walk_ = std::max(longest_walk_, group.shortest);
    ++score_.moves;
  }

  /// A host that moves each body by just the velocity that it is given, on a flat floor.
  void move_hosted() {
    World& hosted = stage_.world();
    const float tick = 1 / static_cast<float>(start_.scene.tick_rate);
    for (std::size_t i = 0; i < hosted.ids().size(); ++i)
      checked(hosted.report(hosted.ids()[i], hosted.positions()[i] + flat(hosted.velocities()[i]) * tick));
  }

  void end_move(const Event& event) {
    last_end_ = now();
    if (event.result != Outcome::arrived) {
      ++score_.failed;
      return;
    }
    Group& group = groups_.at(std::string(stage_.name_of(event.who)));
    if (group.places.empty()) group.places = world().squad(group.id)->slots;
    ++score_.arrived;
    score_.arrival_times += now();
    score_.shortest_times += group.shortest;
    score_.last_arrival = now();
  }

  int count_on_place() const {
    int count = 0;
    for (const auto& [name, group] : groups_) {
      const float within = group.tolerance + kPlaceSlack;
      for (const Id body : group.bodies) {
        const Vec3 at = world().body(body)->position;
        if (std::ranges::any_of(group.places, [&](Vec3 place) { return distance_xz(at, place) <= within; }))
          ++count;
      }
    }
    return count;
  }

  const Start& start_;
  Stage stage_;
  MotionMeter meter_;
  std::map<std::string, Group> groups_;
  Score score_;
  double longest_walk_ = 0;  ///< s
  double last_end_ = 0;      ///< s
};

}  // namespace

Score play(const Start& start, Level& level, const std::function<void(const World&)>& after_step) {
  Runner runner(start, level);
  while (!runner.is_over()) {
    runner.step();
    if (after_step) after_step(runner.world());
  }
  return runner.score();
}

Score play(const Start& start) {
  Level level = make_level_of(start);
  return play(start, level);
}

}  // namespace maniple::traffic_kit
