// Walks its own paths, as Unreal's path following does. Its results come late, twice or never; it may call a
// walk done a metre or two short; and it goes on answering requests that are long over. Players stop its
// pawns, and other pawns do not.
#include <algorithm>
#include <map>

#include "conformance/host.hpp"
#include "conformance/judge.hpp"
#include "conformance/ways.hpp"

namespace maniple::conformance {
namespace {

constexpr float kLatest = 1.2F;  // s
constexpr float kNever = 0.25F;  // The chances that a result is lost, ...
constexpr float kTwice = 0.3F;   // ... that it is doubled, ...
constexpr float kShort = 0.3F;   // ... and that a walk stops short, unless the one before it did.
constexpr WayDef kAnyWay = {.spare = -Floors::kCell / 2};
constexpr WayDef kLoadedWay = {.spare = kAnyWay.spare, .from_missing = 0};

class UnrealHost final : public Host {
 public:
  Mover mover() const override { return Mover::host_navigates; }

  void place(Game& /*game*/, Pawn& pawn) override {
    Walk& walk = walks_[&pawn];
    walk.version = -1;
    walk.way.clear();
  }

  void hear(Game& game, const Event& event) override {
    if (event.kind != EventKind::path_requested && event.kind != EventKind::path_withdrawn) return;
    const auto found = walks_.find(game.truth.find(event.who));
    if (found == walks_.end()) return;
    Walk& walk = found->second;
    // Unreal reports an aborted move, too. Whatever it says of one must change nothing.
    if (walk.request) post(game, *walk.request, static_cast<PathResult>(game.random() % 3), walk.goal);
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
    // Once on a ladder, it climbs to the end.
    const bool climbs = walk.is_climbing();
    if (!climbs && walk.request && walk.version != game.truth.version()) plan(game, pawn, walk);
    if (!climbs && walk.request && norm(walk.goal - pawn.feet) < walk.short_by)
      finish(game, walk, PathResult::reached);
    if ((!climbs && !walk.request) || game.truth.is_missing(pawn.feet)) return;
    advance(game, pawn, walk);
    if (walk.request && walk.way.empty() && walk.version >= 0) finish(game, walk, PathResult::reached);
  }

  void answer(Game& game) override {
    for (Letter& letter : letters_) {
      letter.delay -= game.dt;
      if (letter.delay > 0 || is_outdated(game, letter)) continue;
      game.judge.hear_answer(letter.request, game.world.answer(letter.request, letter.result));
    }
    std::erase_if(letters_, [](const Letter& letter) { return letter.delay <= 0; });
  }

 private:
  struct Walk {
    std::optional<Request> request;
    Vec3 goal;
    float speed = 0;            ///< m/s
    float short_by = 0;         ///< m
    std::vector<Waypoint> way;  ///< The next is the last.
    int version = -1;           ///< Of the scenery that it was planned in.

    bool is_climbing() const { return !way.empty() && way.back().link != nullptr; }
  };

  struct Letter {
    Request request;
    PathResult result;
    Vec3 goal;
    float delay;  ///< s
  };

  /// It is late, but no liar about an open request: a failure that has ceased to be true is lost.
  static bool is_outdated(Game& game, const Letter& letter) {
    if (letter.result != PathResult::failed || !game.judge.is_open(letter.request)) return false;
    const Pawn& pawn = *game.truth.find(letter.request.who);
    return find_way(game.truth, pawn, pawn.feet, letter.goal, kAnyWay).has_value();
  }

  void post(Game& game, const Request& request, PathResult result, Vec3 goal) {
    letters_.push_back({request, result, goal, kLatest * game.chance()});
    if (game.chance() < kTwice) letters_.push_back({request, result, goal, 2 * kLatest * game.chance()});
  }

  void finish(Game& game, Walk& walk, PathResult result) {
    // Never twice running, or no bound on a move's time could hold.
    was_lost_ = !was_lost_ && game.chance() < kNever;
    if (!was_lost_) post(game, *walk.request, result, walk.goal);
    walk.request.reset();
    walk.way.clear();
  }

  void plan(Game& game, const Pawn& pawn, Walk& walk) {
    walk.version = game.truth.version();
    if (const auto way = find_way(game.truth, pawn, pawn.feet, walk.goal, kLoadedWay)) {
      walk.way.assign(way->rbegin(), way->rend());
    } else {
      const bool might_be = find_way(game.truth, pawn, pawn.feet, walk.goal, kAnyWay).has_value();
      finish(game, walk, might_be ? PathResult::unknown : PathResult::failed);
    }
  }

  static void advance(Game& game, Pawn& pawn, Walk& walk) {
    for (float time = game.dt; time > 0 && !walk.way.empty();) {
      const Waypoint next = walk.way.back();
      const bool climbs = next.link != nullptr;
      const float speed = climbs ? next.link->link.speed : walk.speed;
      const Vec3 offset = climbs ? next.at - pawn.feet : level(next.at - pawn.feet);
      const float needed = norm(offset) / speed;
      const Vec3 step = needed > time ? offset * (time / needed) : offset;
      pawn.feet = climbs ? pawn.feet + step : stride(game.truth, pawn, round_players(game.truth, pawn, step));
      if (needed <= time && apart(pawn.feet, next.at) > 0.01F) return;
      if (needed <= time) walk.way.pop_back();
      time -= needed;
    }
  }

  static Vec3 round_players(const Truth& truth, const Pawn& pawn, Vec3 step) {
    for (const Pawn* living : truth.living) {
      const Pawn& other = *living;
      const Vec3 offset = pawn.feet + step - other.feet;
      const float touching = pawn.profile().radius + other.profile().radius;
      if (other.actor->kind != ActorKind::player || norm(offset) >= touching) continue;
      const Vec3 aside = level(offset) + Vec3{-step.z, 0, step.x} * 0.5F;
      step = level(other.feet - pawn.feet) + aside * (touching / norm(aside));
      if (truth.room(pawn, pawn.feet + step) < pawn.profile().radius + kAnyWay.spare) return {};
    }
    return step;
  }

  std::map<const Pawn*, Walk> walks_;
  std::vector<Letter> letters_;
  bool was_lost_ = false;
};

}  // namespace

std::unique_ptr<Host> unreal_host() { return std::make_unique<UnrealHost>(); }

}  // namespace maniple::conformance
