// A host that walks its own paths, as Unreal's path following does. Its results come late, twice or never. It
// may report success a metre or two short, and it answers requests that ended long ago. Its pawns collide
// with players, but not with each other.
#include <algorithm>
#include <map>

#include "conformance/host.hpp"
#include "conformance/judge.hpp"
#include "conformance/path_search.hpp"

namespace maniple::conformance {
namespace {

constexpr float kLatest = 1.2F;  // s
constexpr float kNever = 0.25F;  // The chance that a result is lost.
constexpr float kTwice = 0.3F;   // The chance that a result is sent twice.
constexpr float kShort = 0.3F;   // The chance that a walk stops short, unless the last one did.
constexpr PathDef kAnyPath = {.spare = -FloorGrid::kCell / 2, .doors = Doors::passable};
constexpr PathDef kLoadedPath = {.spare = kAnyPath.spare, .from_missing = 0, .doors = Doors::passable};

class UnrealHost final : public Host {
 public:
  Mover mover() const override { return Mover::host_navigates; }

  void place(Game& /*game*/, Pawn& pawn) override {
    Walk& walk = walks_[&pawn];
    walk.version = -1;
    walk.path.clear();
  }

  void on_event(Game& game, const Event& event) override {
    if (event.kind != EventKind::path_requested && event.kind != EventKind::path_withdrawn) return;
    const auto found = walks_.find(game.truth.find(event.who));
    if (found == walks_.end()) return;
    Walk& walk = found->second;
    // Unreal reports an aborted move too. That result must change nothing.
    if (walk.request) send_result(game, *walk.request, static_cast<PathResult>(game.random() % 3), walk.goal);
    walk.request.reset();
    if (event.kind == EventKind::path_withdrawn) return;
    walk.request = event.request();
    walk.goal = game.axes.in(event.destination);
    walk.speed = event.speed;
    walk.short_by = walk.short_by == 0 && game.chance() < kShort ? 0.5F + 1.5F * game.chance() : 0;
    walk.version = -1;
  }

  void move(Game& game, Pawn& pawn) override {
    Walk& walk = walks_.at(&pawn);
    // A pawn on a ladder climbs to the end.
    const bool climbs = walk.is_climbing();
    if (!climbs && walk.request && walk.version != game.truth.version()) plan(game, pawn, walk);
    if (!climbs && walk.request && norm(walk.goal - pawn.feet) < walk.short_by)
      finish(game, walk, PathResult::reached);
    if ((!climbs && !walk.request) || game.truth.is_missing(pawn.feet)) return;
    advance(game, pawn, walk);
    if (walk.request && walk.path.empty() && walk.version >= 0) finish(game, walk, PathResult::reached);
  }

  void answer(Game& game) override {
    for (DelayedResult& pending : pending_) {
      pending.delay -= game.dt;
      if (pending.delay > 0 || is_outdated(game, pending)) continue;
      game.judge.on_answer(pending.request, game.world.answer(pending.request, pending.result));
    }
    std::erase_if(pending_, [](const DelayedResult& pending) { return pending.delay <= 0; });
  }

 private:
  struct Walk {
    std::optional<Request> request;
    Vec3 goal;
    float speed = 0;             ///< m/s
    float short_by = 0;          ///< m
    std::vector<Waypoint> path;  ///< In reverse: the next is last.
    int version = -1;            ///< The scenery version that it was planned in.

    bool is_climbing() const { return !path.empty() && path.back().link != nullptr; }
  };

  struct DelayedResult {
    Request request;
    PathResult result;
    Vec3 goal;
    float delay;  ///< s
  };

  /// This host is late but honest about an open request: it drops a failure that is no longer true.
  static bool is_outdated(Game& game, const DelayedResult& pending) {
    if (pending.result != PathResult::failed || !game.judge.is_open(pending.request)) return false;
    const Pawn& pawn = *game.truth.find(pending.request.who);
    return find_path(game.truth, pawn, pawn.feet, pending.goal, kAnyPath).has_value();
  }

  void send_result(Game& game, const Request& request, PathResult result, Vec3 goal) {
    pending_.push_back({request, result, goal, kLatest * game.chance()});
    if (game.chance() < kTwice) pending_.push_back({request, result, goal, 2 * kLatest * game.chance()});
  }

  void finish(Game& game, Walk& walk, PathResult result) {
    // Two results in a row are never lost, or no bound on a move's time could hold.
    was_lost_ = !was_lost_ && game.chance() < kNever;
    if (!was_lost_) send_result(game, *walk.request, result, walk.goal);
    walk.request.reset();
    walk.path.clear();
  }

  void plan(Game& game, const Pawn& pawn, Walk& walk) {
    walk.version = game.truth.version();
    if (const auto path = find_path(game.truth, pawn, pawn.feet, walk.goal, kLoadedPath)) {
      walk.path.assign(path->rbegin(), path->rend());
    } else {
      const bool might_be = find_path(game.truth, pawn, pawn.feet, walk.goal, kAnyPath).has_value();
      finish(game, walk, might_be ? PathResult::unknown : PathResult::failed);
    }
  }

  static void advance(Game& game, Pawn& pawn, Walk& walk) {
    for (float time = game.dt; time > 0 && !walk.path.empty();) {
      const Waypoint next = walk.path.back();
      const bool climbs = next.link != nullptr;
      const float speed = climbs ? next.link->link.speed : walk.speed;
      const Vec3 offset = climbs ? next.at - pawn.feet : level(next.at - pawn.feet);
      const float needed = norm(offset) / speed;
      const Vec3 step = needed > time ? offset * (time / needed) : offset;
      pawn.feet = climbs ? pawn.feet + step : stride(game.truth, pawn, round_players(game.truth, pawn, step));
      if (needed <= time && apart(pawn.feet, next.at) > 0.01F) return;
      if (needed <= time) walk.path.pop_back();
      time -= needed;
    }
  }

  static Vec3 round_players(const GroundTruth& truth, const Pawn& pawn, Vec3 step) {
    for (const Pawn* living : truth.living) {
      const Pawn& other = *living;
      const Vec3 offset = pawn.feet + step - other.feet;
      const float touching = pawn.profile().radius + other.profile().radius;
      if (other.actor->kind != ActorKind::player || norm(offset) >= touching) continue;
      const Vec3 aside = level(offset) + Vec3{-step.z, 0, step.x} * 0.5F;
      step = level(other.feet - pawn.feet) + aside * (touching / norm(aside));
      if (truth.room(pawn, pawn.feet + step) < pawn.profile().radius + kAnyPath.spare) return {};
    }
    return step;
  }

  std::map<const Pawn*, Walk> walks_;
  std::vector<DelayedResult> pending_;
  bool was_lost_ = false;
};

}  // namespace

std::unique_ptr<Host> unreal_host() { return std::make_unique<UnrealHost>(); }

}  // namespace maniple::conformance
