#include "conformance/play.hpp"

#include <algorithm>

namespace maniple::conformance {
namespace {

constexpr double kWindDown = 3;  // s for followers to close up, and for late answers

Host* host_of(const PlayDef& play_def, const Scene& scene, const Actor& actor) {
  const auto number = std::ranges::find(scene.actors, actor.name, &Actor::name) - scene.actors.begin();
  Host* host = play_def.hosts[(number + play_def.seed) % play_def.hosts.size()].get();
  const bool is_unfit =
      host != nullptr && actor.kind == ActorKind::player && host->mover() == Mover::host_navigates;
  return is_unfit ? nullptr : host;
}

class SceneRunner {
 public:
  SceneRunner(Stage& stage, const Mesh& level, const PlayDef& play_def)
      : stage_(stage),
        scene_(stage.scene()),
        play_def_(play_def),
        truth_(scene_, level),
        judge_(stage, truth_, play_def.space),
        game_{stage.world(),
              truth_,
              judge_,
              {play_def.space},
              1 / static_cast<float>(scene_.tick_rate),
              std::mt19937(play_def.seed + static_cast<unsigned>(scene_.seed))} {}

  PlayResult run() {
    add_new_pawns();
    while (!stage_.finished()) step();
    const std::vector<Verdict> verdicts = stage_.verdicts();
    run_while(kLongestOrder, [&] {
      return !judge_.busy(Purpose::order).empty() || judge_.formations().is_any_assembling();
    });
    run_while(kWindDown, [] { return true; });
    const std::vector<FormationRecord> formation_records = judge_.formations().formation_records();
    step([&] {
      for (const Id formation : game_.world.all(Kind::formation)) *game_.world.release(formation);
    });
    judge_.close_moves();
    step([&] {
      for (const Id who : judge_.busy(Purpose::follow)) game_.world.stop(who);
    });
    run_while(kLongestOrder, [&] { return judge_.has_loose_ends(); });
    judge_.close();
    return {judge_.move_records(), judge_.faults(), verdicts, formation_records,
            judge_.encounters().outcomes()};
  }

 private:
  template <class Condition>
  void run_while(double seconds, const Condition& goes_on) {
    for (std::uint64_t left = scene_.tick_at(seconds); left > 0 && goes_on(); --left) step();
  }

  Host* host_for(const Pawn& pawn) const { return host_of(play_def_, scene_, *pawn.actor); }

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
    if (stage_.finished()) stop_autonomy();
    stage_.step();
    apply_refusals();
    truth_.play_script(tick, stage_.given());
    apply_openings();
    apply_wakes(tick);
    for (Pawn* pawn : truth_.living) update_pawn(*pawn);
    truth_.drop_removed();
    add_new_pawns();
    read_formations();
    judge_.watch();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::link_entered || event.kind == EventKind::link_left)
        truth_.find(event.who)->on_link = event.kind == EventKind::link_entered;
      if (event.kind == EventKind::crossing_requested) board(*truth_.find(event.who), event);
      if (event.kind == EventKind::link_left) truth_.find(event.who)->carried.reset();
      for_each_host([&](Host& host) { host.on_event(game_, event); });
    }
    for (Pawn* pawn : truth_.living) {
      if (pawn->mover == Mover::simulated) continue;
      if (pawn->carried) {
        carry(*pawn);
      } else {
        host_for(*pawn)->move(game_, *pawn);
      }
    }
    if (play_def_.after_step && play_def_.after_step(stage_)) apply_restore();
  }

  /// The scene gave these answers before the step's orders.
  void apply_refusals() {
    for (const Event& event : game_.world.events()) {
      if (event.conclusion != Conclusion::failed) continue;
      if (event.kind == EventKind::door_abandoned) truth_.lock(stage_.name_of(event.target));
      if (event.kind == EventKind::crossing_ended) truth_.lock(stage_.name_of(event.link));
    }
  }

  void apply_openings() {
    for (const Event& event : game_.world.events()) {
      if (event.kind != EventKind::door_opened) continue;
      const std::string_view door = stage_.name_of(event.target);
      // An order to shut it comes after an answer that opens it, but before the end of its own time.
      const bool is_also_shut = std::ranges::any_of(
          stage_.given(), [&](const Order& order) { return order.verb == "close" && order.who == door; });
      const Result<bool> is_open = game_.world.is_open(event.target);
      truth_.set_open(door, !is_also_shut || (is_open && *is_open));
    }
  }

  /// A request that is repeated after a restore changes nothing.
  static void board(Pawn& pawn, const Event& request) {
    if (!pawn.carried) pawn.carried = request;
  }

  /// The game's animation of a crossing, which gets to the far end just as the scene answers.
  void carry(Pawn& pawn) {
    const Piece* link = truth_.piece(stage_.name_of(pawn.carried->link));
    if (link == nullptr || !link->succeeds || answer_delay(*link) >= link->link.timeout - 2 * game_.dt)
      return;
    const std::uint64_t due = pawn.carried->tick + scene_.tick_at(answer_delay(*link));
    const auto ticks_left = static_cast<float>(due - std::min(due, game_.world.tick()) + 1);
    pawn.feet = pawn.feet + (game_.axes.in(pawn.carried->destination) - pawn.feet) * (1 / ticks_left);
    host_for(pawn)->place(game_, pawn);
  }

  void apply_restore() {
    constexpr float kResettled = 1.01F;  // m by which a save's home may shift to where there is room
    judge_.on_restore();
    for (Pawn* pawn : truth_.living) {
      const Result<UnitInfo> unit = game_.world.unit(pawn->id);
      if (unit && apart(game_.axes.in(unit->home), pawn->home) <= kResettled)
        pawn->home = game_.axes.in(unit->home);
    }
  }

  void apply_wakes(std::uint64_t tick) {
    for (const Event& event : game_.world.events()) {
      if (event.kind != EventKind::woke) continue;
      const auto order = std::ranges::find_if(stage_.given(), [&](const Order& one) {
        return one.verb == "wake" && stage_.id_of(one.who) == event.target;
      });
      const bool is_replaced = std::ranges::count(order, stage_.given().end(), "grace", &Order::verb) > 0;
      if (order != stage_.given().end() && !is_replaced) truth_.lengthen_grace(tick, order->grace);
    }
  }

  /// Reads the facings and shields that a game needs to make a formation solid.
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
  void stop_autonomy() {
    *game_.world.set_grace(1);
    truth_.begin_grace(game_.world.tick(), 1);
  }

  template <class Action>
  void for_each_host(const Action& action) const {
    for (const std::shared_ptr<Host>& host : play_def_.hosts) {
      if (host) action(*host);
    }
  }

  /// Takes the world's position. A game does so only when the world moves, adds or teleports the body.
  void take_position(Pawn& pawn) {
    pawn.feet = game_.axes.feet(game_.world.body(pawn.id)->position, pawn.profile().height);
    if (Host* host = host_for(pawn)) host->place(game_, pawn);
  }

  /// A unit that has died took its last step, and made its last attack, in this tick.
  void record_death(Pawn& pawn) const {
    pawn.formation = {};
    pawn.shield = 0;
    for (const Event& event : game_.world.events()) {
      if (event.kind == EventKind::unit_died && event.who == pawn.id && pawn.mover == Mover::simulated)
        pawn.feet = game_.axes.in(event.destination);
    }
  }

  void update_pawn(Pawn& pawn) {
    pawn.exists = game_.world.exists(pawn.id);
    if (!pawn.exists) {
      record_death(pawn);
      return;
    }
    pawn.last_tick = game_.world.tick();
    const auto teleports_it = [&](const Order& order) {
      return order.verb == "teleport" &&
             (order.who == pawn.name || stage_.id_of(order.who) == game_.world.body(pawn.id)->squad);
    };
    const bool is_teleported = std::ranges::any_of(stage_.given(), teleports_it);
    const bool was_placed = std::ranges::any_of(game_.world.events(), [&](const Event& event) {
      return (event.kind == EventKind::staged_unseen && event.owner == pawn.id) ||
             (event.kind == EventKind::woke && event.target == pawn.id);
    });
    pawn.was_placed = is_teleported || was_placed;
    if (pawn.mover == Mover::simulated || pawn.was_placed) take_position(pawn);
    // The teleport may have been refused, or shifted to where there is room.
    if (const Result<UnitInfo> unit = is_teleported ? game_.world.unit(pawn.id) : Error{})
      pawn.home = game_.axes.in(unit->home);
    pawn.track.push_back(pawn.feet);
  }

  void add_new_pawns() {
    for (const NamedId& body : stage_.bodies().subspan(truth_.pawns.size())) {
      const Id squad = game_.world.body(body.id)->squad;
      const Actor& actor =
          *std::ranges::find(scene_.actors, stage_.name_of(squad ? squad : body.id), &Actor::name);
      const Host* host = host_of(play_def_, scene_, actor);
      Pawn& pawn = truth_.add_pawn(
          Pawn{body.id, body.name, &actor, host != nullptr ? host->mover() : Mover::simulated});
      take_position(pawn);
      pawn.was_placed = true;
      pawn.track.push_back(pawn.feet);
      pawn.last_tick = game_.world.tick();
      pawn.home = actor.home.value_or(pawn.feet);
    }
  }

  Stage& stage_;
  const Scene& scene_;
  const PlayDef& play_def_;
  GroundTruth truth_;
  Judge judge_;
  Game game_;
};

}  // namespace

PlayResult play(const Scene& scene, Level& level, const PlayDef& play_def) {
  const std::unique_ptr<Terrain> own = foreign_terrain(level, play_def.space);
  const auto mover = [&](const Actor& actor) {
    const Host* host = host_of(play_def, scene, actor);
    return host != nullptr ? host->mover() : Mover::simulated;
  };
  Result<Stage> stage =
      Stage::open(scene, play_def.has_own_terrain ? *own : level, {.space = play_def.space, .mover = mover});
  if (!stage) return {.faults = {stage.error().message}};
  return SceneRunner(*stage, level.mesh(), play_def).run();
}

}  // namespace maniple::conformance
