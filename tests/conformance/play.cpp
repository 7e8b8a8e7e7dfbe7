#include "conformance/play.hpp"

#include <algorithm>

namespace maniple::conformance {
namespace {

constexpr double kLastWords = 3;  // s for followers to close up, and for late answers

Host* host_of(const Production& production, const Scene& scene, const Actor& actor) {
  const auto number = std::ranges::find(scene.actors, actor.name, &Actor::name) - scene.actors.begin();
  Host* host = production.hosts[(number + production.seed) % production.hosts.size()].get();
  const bool is_unfit =
      host != nullptr && actor.kind == ActorKind::player && host->mover() == Mover::host_navigates;
  return is_unfit ? nullptr : host;
}

class Performance {
 public:
  Performance(Stage& stage, const Mesh& level, const Production& production)
      : stage_(stage),
        scene_(stage.scene()),
        production_(production),
        truth_(scene_, level),
        judge_(stage, truth_, production.space),
        game_{stage.world(),
              truth_,
              judge_,
              {production.space},
              1 / static_cast<float>(scene_.tick_rate),
              std::mt19937(production.seed + static_cast<unsigned>(scene_.seed))} {}

  Review run() {
    admit_pawns();
    while (!stage_.finished()) step();
    const std::vector<Verdict> verdicts = stage_.verdicts();
    run_while(kLongestOrder, [&] {
      return !judge_.busy(Purpose::order).empty() || judge_.formations().is_any_assembling();
    });
    run_while(kLastWords, [] { return true; });
    const std::vector<Muster> musters = judge_.formations().musters();
    step([&] {
      for (const Id formation : game_.world.all(Kind::formation)) *game_.world.release(formation);
    });
    judge_.close_moves();
    step([&] {
      for (const Id who : judge_.busy(Purpose::follow)) game_.world.stop(who);
    });
    run_while(kLongestOrder, [&] { return judge_.has_loose_ends(); });
    judge_.close();
    return {judge_.stories(), judge_.faults(), verdicts, musters, judge_.encounters().outcomes()};
  }

 private:
  template <class Condition>
  void run_while(double seconds, const Condition& goes_on) {
    for (std::uint64_t left = scene_.tick_at(seconds); left > 0 && goes_on(); --left) step();
  }

  Host* host_for(const Pawn& pawn) const { return host_of(production_, scene_, *pawn.actor); }

  /// The `calls` come after the hosts' answers, as a script's orders do.
  void step(const std::function<void()>& calls = {}) {
    World& world = game_.world;
    const std::uint64_t tick = world.tick();
    for (const Pawn* pawn : truth_.living) {
      if (pawn->mover != Mover::simulated)
        *world.report(pawn->id, game_.axes.pivot(pawn->feet, pawn->profile().height));
    }
    for_each_host([&](Host& host) { host.answer(game_); });
    if (calls) calls();
    if (stage_.finished()) calm_down();
    stage_.step();
    truth_.play_script(tick, stage_.given());
    heed_wakes(tick);
    for (Pawn* pawn : truth_.living) keep_track(*pawn);
    truth_.count_the_living();
    admit_pawns();
    read_formations();
    judge_.watch();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::link_entered || event.kind == EventKind::link_left)
        truth_.find(event.who)->on_link = event.kind == EventKind::link_entered;
      for_each_host([&](Host& host) { host.hear(game_, event); });
    }
    for (Pawn* pawn : truth_.living) {
      if (pawn->mover != Mover::simulated) host_for(*pawn)->move(game_, *pawn);
    }
    if (production_.interlude && production_.interlude(stage_)) heed_restore();
  }

  void heed_restore() {
    constexpr float kResettled = 1.01F;  // m by which a save's home may shift to where there is room
    judge_.hear_restore();
    for (Pawn* pawn : truth_.living) {
      const Result<UnitInfo> unit = game_.world.unit(pawn->id);
      if (unit && apart(game_.axes.in(unit->home), pawn->home) <= kResettled)
        pawn->home = game_.axes.in(unit->home);
    }
  }

  void heed_wakes(std::uint64_t tick) {
    for (const Event& event : game_.world.events()) {
      if (event.kind != EventKind::woke) continue;
      const auto order = std::ranges::find_if(stage_.given(), [&](const Order& one) {
        return one.verb == "wake" && stage_.id_of(one.who) == event.target;
      });
      const bool is_replaced = std::ranges::count(order, stage_.given().end(), "grace", &Order::verb) > 0;
      if (order != stage_.given().end() && !is_replaced) truth_.lengthen_grace(tick, order->grace);
    }
  }

  /// What a game needs in order to make units and their shields solid.
  void read_formations() {
    for (Pawn* pawn : truth_.living) {
      pawn->formation = {};
      pawn->shield = 0;
    }
    for (const Id id : game_.world.all(Kind::formation)) {
      const FormationInfo formation = *game_.world.formation(id);
      for (const SlotInfo& slot : formation.slots) {
        Pawn* pawn = truth_.find(slot.who);
        if (pawn == nullptr) continue;
        const Vec3 facing = game_.axes.in(game_.world.body(slot.who)->facing);
        pawn->facing = facing * (1 / norm(facing));
        pawn->formation = id;
        pawn->shield = slot.shield;
      }
    }
  }

  /// Once the scene is over, a grace keeps units from starting anything more by themselves.
  void calm_down() {
    *game_.world.set_grace(1);
    truth_.begin_grace(game_.world.tick(), 1);
  }

  template <class Action>
  void for_each_host(const Action& action) const {
    for (const std::shared_ptr<Host>& host : production_.hosts) {
      if (host) action(*host);
    }
  }

  /// The game puts a body where the world says only when the world moves it, adds it or teleports it.
  void take_position(Pawn& pawn) {
    pawn.feet = game_.axes.feet(game_.world.body(pawn.id)->position, pawn.profile().height);
    if (Host* host = host_for(pawn)) host->place(game_, pawn);
  }

  /// One that has fallen took its last stride, and struck its last blow, in this step.
  void bury(Pawn& pawn) const {
    pawn.formation = {};
    pawn.shield = 0;
    for (const Event& event : game_.world.events()) {
      if (event.kind == EventKind::unit_died && event.who == pawn.id && pawn.mover == Mover::simulated)
        pawn.feet = game_.axes.in(event.destination);
    }
  }

  void keep_track(Pawn& pawn) {
    pawn.exists = game_.world.exists(pawn.id);
    if (!pawn.exists) {
      bury(pawn);
      return;
    }
    pawn.last_tick = game_.world.tick();
    const auto teleports_it = [&](const Order& order) {
      return order.verb == "teleport" &&
             (order.who == pawn.name || stage_.id_of(order.who) == game_.world.body(pawn.id)->squad);
    };
    const bool is_teleported = std::ranges::any_of(stage_.given(), teleports_it);
    const bool is_put = std::ranges::any_of(game_.world.events(), [&](const Event& event) {
      return (event.kind == EventKind::staged_unseen && event.owner == pawn.id) ||
             (event.kind == EventKind::woke && event.target == pawn.id);
    });
    pawn.is_put = is_teleported || is_put;
    if (pawn.mover == Mover::simulated || pawn.is_put) take_position(pawn);
    // It may have been refused, or shifted to where there is room.
    if (const Result<UnitInfo> unit = is_teleported ? game_.world.unit(pawn.id) : Error{})
      pawn.home = game_.axes.in(unit->home);
    pawn.track.push_back(pawn.feet);
  }

  void admit_pawns() {
    for (const NamedId& body : stage_.bodies().subspan(truth_.pawns.size())) {
      const Id squad = game_.world.body(body.id)->squad;
      const Actor& actor =
          *std::ranges::find(scene_.actors, stage_.name_of(squad ? squad : body.id), &Actor::name);
      const Host* host = host_of(production_, scene_, actor);
      Pawn& pawn =
          truth_.admit(Pawn{body.id, body.name, &actor, host != nullptr ? host->mover() : Mover::simulated});
      take_position(pawn);
      pawn.is_put = true;
      pawn.track.push_back(pawn.feet);
      pawn.last_tick = game_.world.tick();
      pawn.home = actor.home.value_or(pawn.feet);
    }
  }

  Stage& stage_;
  const Scene& scene_;
  const Production& production_;
  Truth truth_;
  Judge judge_;
  Game game_;
};

}  // namespace

Review play(const Scene& scene, Level& level, const Production& production) {
  const std::unique_ptr<Terrain> own = foreign_terrain(level, production.space);
  const auto mover = [&](const Actor& actor) {
    const Host* host = host_of(production, scene, actor);
    return host != nullptr ? host->mover() : Mover::simulated;
  };
  Result<Stage> stage = Stage::open(scene, production.has_own_terrain ? *own : level,
                                    {.space = production.space, .mover = mover});
  if (!stage) return {.faults = {stage.error().message}};
  return Performance(*stage, level.mesh(), production).run();
}

}  // namespace maniple::conformance
