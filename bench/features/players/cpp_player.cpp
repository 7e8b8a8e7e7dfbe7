#include "common.hpp"
#include "maniple/level.hpp"
#include "maniple/scene.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/speech.hpp"
#include "maniple/world.hpp"
#include "players/player.hpp"
#include "script.hpp"

namespace maniple::bench {
namespace {

class CppPlayer : public Player {
 public:
  CppPlayer() {
    add_worlds();
    add_bodies();
    add_orders();
    add_scenery();
    add_questions();
    add_state();
  }

 private:
  using A = const Arguments&;

  static Vec3 at(A a, std::size_t place) { return a.point<Vec3>(place); }
  static Volume volume(A a) { return {at(a, 0), at(a, 3), a[6], a[7], a[8]}; }
  Id id(A a, std::size_t place = 0) const { return things_.at(a.whole(place)); }
  void keep(const Result<Id>& added) { things_.push_back(must(added)); }

  void open(Result<Level> level, int threads) {
    level_ = std::make_unique<Level>(must(std::move(level)));
    world_ = std::make_unique<World>(WorldDef{.terrain = level_.get(), .parallel_for = use_threads(threads)});
  }

  void add_worlds() {
    on("open", [this](A a) { open(load_baked(a.path), a.whole(0)); });
    on("open_mesh", [this](A) { open(make_level(std::exchange(mesh_, {})), 1); });
    on("close", [this](A) {
      world_.reset();
      level_.reset();
      things_.clear();
    });
    on("triangle", [this](A a) {
      const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
      mesh_.vertices.insert(mesh_.vertices.end(), {at(a, 0), at(a, 3), at(a, 6)});
      mesh_.triangles.push_back({first, first + 1, first + 2});
    });
    on("step", [this](A) {
      world_->step();
      for (const Event& event : world_->events()) count_event(static_cast<int>(event.kind));
    });
    on("open_stage", [this](A a) {
      stage_ = std::make_unique<Stage>(must(Stage::open(must(load_scene(a.path)), *level_)));
    });
    on("step_stage", [this](A) {
      stage_->step();
      use(static_cast<float>(stage_->events().size()));
    });
    on("hear", [this](A) { hear(); });
    on("census", [this](A) { print_census((stage_ ? stage_->world() : *world_).hash(), bytes_.size()); });
    on("list_bodies", [this](A) {
      for (std::size_t i = 0; i < world_->ids().size(); ++i)
        print_body(world_->positions()[i], world_->velocities()[i]);
    });
  }

  void add_bodies() {
    on("profile", [this](A a) {
      profiles_.push_back({.radius = a[0],
                           .height = a[1],
                           .speed = a[2],
                           .operation = a.whole<Operation>(3),
                           .disposition = a.whole<Disposition>(4),
                           .role = a.whole<Role>(5),
                           .shield = a[6],
                           .hearing = a[7]});
    });
    on("add_unit", [this](A a) {
      keep(world_->add_unit({.at = at(a, 0),
                             .profile = profiles_.at(a.whole(3)),
                             .mover = a.whole<Mover>(4),
                             .identity = a[5] == 0 ? "" : std::to_string(a.whole(5))}));
    });
    on("add_player", [this](A a) { keep(world_->add_player({.at = at(a, 0)})); });
    on("add_squad", [this](A a) {
      keep(world_->add_squad({.count = a.whole(6),
                              .at = at(a, 0),
                              .facing = at(a, 3),
                              .per_row = a.whole(7),
                              .profile = profiles_.at(a.whole(8)),
                              .tactics = {.team = a.whole(9), .brain = a[9] != 0}}));
    });
    on("remove", [this](A a) { must(world_->remove(id(a))); });
    on("teleport", [this](A a) { must(world_->teleport(id(a), at(a, 1))); });
    on("damage", [this](A a) { must(world_->damage(id(a), a[1])); });
    on("drive", [this](A) { drive(); });
  }

  void add_orders() {
    on("move", [this](A a) { must(world_->move(id(a), {.to = at(a, 1)})); });
    on("move_together", [this](A a) {
      must(world_->move_together(std::span(things_).subspan(a.whole(0), a.whole(1)),
                                 {.to = at(a, 2), .facing = at(a, 5), .snap = a[8]}));
    });
    on("follow", [this](A a) { must(world_->follow(id(a), {.target = id(a, 1)})); });
    on("walk", [this](A a) { must(world_->walk(id(a), at(a, 1))); });
    on("halt", [this](A a) { must(world_->stop(id(a))); });
    on("form", [this](A a) {
      const SupportDef support = {.at = a[2] != 0 ? SupportAt::established : SupportAt::never,
                                  .gate = a[2] != 0};
      keep(world_->form({.around = id(a), .count = a.whole(1), .support = support, .track = a[3] != 0}));
    });
    on("set_patrol", [this](A a) { must(world_->set_patrol(id(a), {.points = {{at(a, 1)}, {at(a, 4)}}})); });
    on("noise", [this](A a) { must(world_->noise({at(a, 0), a[3]})); });
    on("wake", [this](A a) { must(world_->wake(id(a))); });
    on("add_group", [this](A) { keep(world_->add_group()); });
    on("reserve", [this](A a) { must(world_->reserve(id(a), {a.whole(1), at(a, 2)})); });
    on("release", [this](A a) { must(world_->release(id(a))); });
  }

  void add_scenery() {
    on("add_zone", [this](A a) { keep(world_->add_zone({volume(a)})); });
    on("set_zone", [this](A a) { must(world_->set_zone(id(a), id(a, 1))); });
    on("add_charger", [this](A a) { keep(world_->add_charger({.at = at(a, 0)})); });
    on("add_marker", [this](A a) { keep(world_->add_marker({.at = at(a, 0), .wake = true})); });
    on("add_obstacle", [this](A a) { keep(world_->add_obstacle({volume(a)})); });
    on("set_open", [this](A a) { must(world_->set_open(id(a), a[1] != 0)); });
    on("add_area", [this](A a) { keep(world_->add_area({volume(a), a[9]})); });
    on("add_link", [this](A a) { keep(world_->add_link({at(a, 0), at(a, 3)})); });
    on("add_geometry", [this](A) { keep(world_->add_geometry(std::exchange(mesh_, {}))); });
    on("unload", [this](A a) { must(world_->unload({at(a, 0), at(a, 3)})); });
    on("load", [this](A a) { must(world_->load({at(a, 0), at(a, 3)})); });
  }

  void add_questions() {
    on("read_poses", [this](A) {
      float sum = 0;
      for (const Vec3 position : world_->positions()) sum += position.x;
      use(sum);
    });
    on("body", [this](A a) { use(must(world_->body(id(a))).velocity.x); });
    on("explain", [this](A a) { must(world_->explain(id(a))); });
    on("bodies_within", [this](A a) { world_->bodies_within(at(a, 0), a[3]); });
    on("sight", [this](A a) { must(world_->sight(at(a, 0), at(a, 3))); });
    on("find_path", [this](A a) { must(level_->surface({}))->find_path(at(a, 0), at(a, 3), points_); });
  }

  void add_state() {
    on("hash", [this](A) { world_->hash(); });
    on("snapshot", [this](A) { world_->snapshot(snapshot_); });
    on("restore", [this](A) { must(world_->restore(snapshot_)); });
    on("encode", [this](A) { bytes_ = snapshot_.encode(); });
    on("decode", [this](A) { snapshot_ = must(Snapshot::decode(bytes_)); });
    on("save", [this](A) { bytes_ = world_->save(); });
    on("load_save", [this](A) { must(world_->load_save(bytes_)); });
  }

  void drive() {
    points_.assign(world_->positions().begin(), world_->positions().end());
    const std::span<const Vec3> velocities = world_->velocities();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      points_[i].x += velocities[i].x / kTicksASecond;
      points_[i].y += velocities[i].y / kTicksASecond;
      points_[i].z += velocities[i].z / kTicksASecond;
    }
    const std::span<const Id> ids = world_->ids();
    for (std::size_t i = 0; i < ids.size(); ++i) must(world_->report(ids[i], points_[i]));
  }

  void hear() {
    speakers_.clear();
    if (chorus_.needs_speakers(world_->tick(), world_->events())) {
      for (std::size_t i = 0; i < world_->ids().size(); ++i) {
        const Id unit = world_->ids()[i];
        speakers_.push_back({unit, std::to_string(unit.index), world_->positions()[i]});
      }
    }
    chorus_.hear(world_->tick(), world_->events(), speakers_);
  }

  std::unique_ptr<Level> level_;
  std::unique_ptr<World> world_;
  std::unique_ptr<Stage> stage_;
  Chorus chorus_ = must(Chorus::open());
  std::vector<Speaker> speakers_;
  std::vector<Profile> profiles_;
  std::vector<Id> things_;
  std::vector<Vec3> points_;
  Mesh mesh_;
  Snapshot snapshot_;
  std::string bytes_;
};

}  // namespace

void play_in_cpp(const std::string& script) { CppPlayer().play(script); }

}  // namespace maniple::bench
