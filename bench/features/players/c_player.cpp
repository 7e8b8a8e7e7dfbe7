// Calls the shared library through the C API alone.
#include <bit>
#include <stdexcept>
#include <utility>

#include "maniple/maniple.h"
#include "players/player.hpp"
#include "script.hpp"

namespace maniple::bench {
namespace {

void ok(maniple_status status) {
  if (status != MANIPLE_OK) throw std::runtime_error(maniple_last_error());
}

void run_tasks(void* threads, std::size_t count, maniple_task task, void* work) {
  (*static_cast<ParallelFor*>(threads))(count, [=](std::size_t index) { task(work, index); });
}

class CPlayer : public Player {
 public:
  CPlayer() {
    ok(maniple_snapshot_create(&snapshot_));
    ok(maniple_chorus_create(nullptr, &chorus_));
    add_worlds();
    add_bodies();
    add_orders();
    add_scenery();
    add_questions();
    add_state();
  }

  ~CPlayer() override {
    maniple_chorus_destroy(chorus_);
    maniple_snapshot_destroy(snapshot_);
    maniple_stage_destroy(stage_);
    close();
  }

 private:
  using A = const Arguments&;

  static maniple_vec3 at(A a, std::size_t place) { return a.point<maniple_vec3>(place); }
  static maniple_volume volume(A a) { return {at(a, 0), at(a, 3), a[6], a[7], a[8]}; }
  maniple_id id(A a, std::size_t place = 0) const { return things_.at(a.whole(place)); }
  maniple_id* kept() { return &things_.emplace_back(); }

  maniple_bodies bodies() const {
    maniple_bodies all = {.size = sizeof all};
    ok(maniple_world_bodies(world_, &all));
    return all;
  }

  void open_world(int threads) {
    maniple_world_def def = maniple_default_world_def();
    def.terrain = level_;
    jobs_ = use_threads(threads);
    if (jobs_) def.parallel_for = {run_tasks, &jobs_};
    ok(maniple_world_create(&def, &world_));
  }

  void close() {
    maniple_world_destroy(std::exchange(world_, nullptr));
    maniple_terrain_destroy(std::exchange(level_, nullptr));
    things_.clear();
  }

  template <class Use>
  void take_mesh(const Use& use_mesh) {
    maniple_mesh mesh = maniple_default_mesh();
    mesh.vertices = {vertices_.data(), vertices_.size()};
    mesh.triangles = {triangles_.data(), triangles_.size()};
    ok(use_mesh(&mesh));
    vertices_.clear();
    triangles_.clear();
  }

  void add_worlds() {
    on("open", [this](A a) {
      ok(maniple_load_baked(a.path.c_str(), nullptr, &level_));
      open_world(a.whole(0));
    });
    on("open_mesh", [this](A) {
      take_mesh([this](const maniple_mesh* mesh) { return maniple_make_level(mesh, nullptr, &level_); });
      open_world(1);
    });
    on("close", [this](A) { close(); });
    on("triangle", [this](A a) {
      const auto first = static_cast<std::uint32_t>(vertices_.size());
      vertices_.insert(vertices_.end(), {at(a, 0), at(a, 3), at(a, 6)});
      triangles_.push_back({first, first + 1, first + 2});
    });
    on("step", [this](A) {
      ok(maniple_world_step(world_));
      maniple_event event = {.size = sizeof event};
      while (maniple_world_poll_event(world_, &event) == MANIPLE_OK) count_event(event.kind);
    });
    on("open_stage", [this](A a) {
      maniple_stage_def def = maniple_default_stage_def();
      def.path = a.path.c_str();
      def.terrain = level_;
      ok(maniple_stage_create(&def, &stage_));
    });
    on("step_stage", [this](A) {
      maniple_scene_event_list events = {};
      ok(maniple_stage_step(stage_));
      ok(maniple_stage_events(stage_, &events));
    });
    on("hear", [this](A) {
      maniple_utterance_list lines = {};
      ok(maniple_chorus_hear(chorus_, world_, nullptr, {}, &lines));
    });
    on("census", [this](A) {
      maniple_world* played = world_;
      if (stage_ != nullptr) ok(maniple_stage_world(stage_, &played));
      std::uint64_t hash = 0;
      ok(maniple_world_hash(played, &hash));
      print_census(hash, bytes_.count);
    });
    on("list_bodies", [this](A) {
      const maniple_bodies all = bodies();
      for (std::size_t i = 0; i < all.count; ++i)
        print_body(std::bit_cast<Vec3>(all.positions[i]), std::bit_cast<Vec3>(all.velocities[i]));
    });
  }

  void add_bodies() {
    on("profile", [this](A a) {
      maniple_profile& profile = profiles_.emplace_back(maniple_default_profile());
      profile.radius = a[0];
      profile.height = a[1];
      profile.speed = a[2];
      profile.operation = a.whole(3);
      profile.disposition = a.whole(4);
      profile.role = a.whole(5);
      profile.shield = a[6];
      profile.hearing = a[7];
    });
    on("add_unit", [this](A a) {
      const std::string name = a[5] == 0 ? "" : std::to_string(a.whole(5));
      maniple_unit_def def = maniple_default_unit_def();
      def.at = at(a, 0);
      def.profile = &profiles_.at(a.whole(3));
      def.mover = a.whole(4);
      def.identity = name.c_str();
      ok(maniple_world_add_unit(world_, &def, kept()));
    });
    on("add_player", [this](A a) {
      maniple_player_def def = maniple_default_player_def();
      def.at = at(a, 0);
      ok(maniple_world_add_player(world_, &def, kept()));
    });
    on("add_squad", [this](A a) {
      maniple_tactics tactics = maniple_default_tactics();
      tactics.team = a.whole(9);
      tactics.brain = a[9] != 0;
      maniple_squad_def def = maniple_default_squad_def();
      def.at = at(a, 0);
      def.facing = at(a, 3);
      def.count = a.whole(6);
      def.per_row = a.whole(7);
      def.profile = &profiles_.at(a.whole(8));
      def.tactics = &tactics;
      ok(maniple_world_add_squad(world_, &def, kept()));
    });
    on("remove", [this](A a) { ok(maniple_world_remove(world_, id(a))); });
    on("teleport", [this](A a) { ok(maniple_world_teleport(world_, id(a), at(a, 1))); });
    on("damage", [this](A a) { ok(maniple_world_damage(world_, id(a), a[1], {})); });
    on("drive", [this](A) { drive(); });
  }

  void add_orders() {
    on("move", [this](A a) {
      maniple_move_def def = maniple_default_move_def();
      def.to = at(a, 1);
      ok(maniple_world_move(world_, id(a), &def, nullptr));
    });
    on("move_together", [this](A a) {
      maniple_move_def def = maniple_default_move_def();
      def.to = at(a, 2);
      def.facing = {true, at(a, 5)};
      def.snap = a[8];
      ok(maniple_world_move_together(world_, {&things_.at(a.whole(0)), a.whole<std::size_t>(1)}, &def,
                                     nullptr));
    });
    on("follow", [this](A a) {
      maniple_follow_def def = maniple_default_follow_def();
      def.target = id(a, 1);
      ok(maniple_world_follow(world_, id(a), &def, nullptr));
    });
    on("walk", [this](A a) { ok(maniple_world_walk(world_, id(a), at(a, 1))); });
    on("halt", [this](A a) { ok(maniple_world_stop(world_, id(a), {})); });
    on("form", [this](A a) {
      maniple_support_def support = maniple_default_support_def();
      support.gate = a[2] != 0;
      if (support.gate) support.at = MANIPLE_SUPPORT_AT_ESTABLISHED;
      maniple_form_def def = maniple_default_form_def();
      def.around = id(a);
      def.track = a[3] != 0;
      def.count = a.whole(1);
      def.support = &support;
      ok(maniple_world_form(world_, &def, kept()));
    });
    on("set_patrol", [this](A a) {
      const std::array<maniple_patrol_point, 2> points = {{{.at = at(a, 1)}, {.at = at(a, 4)}}};
      maniple_patrol_def def = maniple_default_patrol_def();
      def.points = {points.data(), points.size()};
      ok(maniple_world_set_patrol(world_, id(a), &def));
    });
    on("noise", [this](A a) {
      maniple_noise_def def = maniple_default_noise_def();
      def.at = at(a, 0);
      def.radius = a[3];
      ok(maniple_world_noise(world_, &def));
    });
    on("wake", [this](A a) {
      const maniple_wake_def def = maniple_default_wake_def();
      ok(maniple_world_wake(world_, id(a), &def, nullptr));
    });
    on("add_group", [this](A) { ok(maniple_world_add_group(world_, kept())); });
    on("reserve", [this](A a) {
      const maniple_reserve_def def = {sizeof def, a.whole(1), at(a, 2)};
      maniple_id_list units = {};
      ok(maniple_world_reserve(world_, id(a), &def, &units));
    });
    on("release", [this](A a) { ok(maniple_world_release(world_, id(a))); });
  }

  void add_scenery() {
    const auto spot = [](A a, bool wakes) {
      maniple_spot_def def = maniple_default_spot_def();
      def.at = at(a, 0);
      def.wake = wakes;
      return def;
    };
    on("add_zone", [this](A a) {
      const maniple_zone_def def = {sizeof def, volume(a)};
      ok(maniple_world_add_zone(world_, &def, kept()));
    });
    on("set_zone", [this](A a) { ok(maniple_world_set_zone(world_, id(a), id(a, 1))); });
    on("add_charger", [this, spot](A a) {
      const maniple_spot_def def = spot(a, false);
      ok(maniple_world_add_charger(world_, &def, kept()));
    });
    on("add_marker", [this, spot](A a) {
      const maniple_spot_def def = spot(a, true);
      ok(maniple_world_add_marker(world_, &def, kept()));
    });
    on("add_obstacle", [this](A a) {
      const maniple_obstacle_def def = {sizeof def, volume(a)};
      ok(maniple_world_add_obstacle(world_, &def, kept()));
    });
    on("set_open", [this](A a) { ok(maniple_world_set_open(world_, id(a), a[1] != 0)); });
    on("add_area", [this](A a) {
      const maniple_area_def def = {sizeof def, volume(a), a[9]};
      ok(maniple_world_add_area(world_, &def, kept()));
    });
    on("add_link", [this](A a) {
      maniple_link_def def = maniple_default_link_def();
      def.from = at(a, 0);
      def.to = at(a, 3);
      ok(maniple_world_add_link(world_, &def, kept()));
    });
    on("add_geometry", [this](A) {
      take_mesh(
          [this](const maniple_mesh* mesh) { return maniple_world_add_geometry(world_, mesh, kept()); });
    });
    on("unload", [this](A a) { ok(maniple_world_unload(world_, {at(a, 0), at(a, 3)})); });
    on("load", [this](A a) { ok(maniple_world_load(world_, {at(a, 0), at(a, 3)})); });
  }

  void add_questions() {
    on("read_poses", [this](A) {
      const maniple_bodies all = bodies();
      float sum = 0;
      for (std::size_t i = 0; i < all.count; ++i) sum += all.positions[i].x;
      use(sum);
    });
    on("body", [this](A a) {
      maniple_body_info info = {.size = sizeof info};
      ok(maniple_world_body(world_, id(a), &info));
    });
    on("explain", [this](A a) {
      maniple_explanation explanation = {.size = sizeof explanation};
      ok(maniple_world_explain(world_, id(a), nullptr, &explanation));
    });
    on("bodies_within", [this](A a) {
      maniple_id_list found = {};
      ok(maniple_world_bodies_within(world_, at(a, 0), a[3], &found));
    });
    on("sight", [this](A a) {
      maniple_answer answer = 0;
      ok(maniple_world_sight(world_, at(a, 0), at(a, 3), &answer));
    });
    on("find_path", [this](A a) {
      const maniple_profile& walker = profiles_.front();
      maniple_search search = {};
      maniple_vec3_list corners = {};
      ok(maniple_level_find_path(level_, {walker.radius, walker.height, walker.step, walker.slope}, at(a, 0),
                                 at(a, 3), &search, &corners));
    });
  }

  void add_state() {
    on("hash", [this](A) {
      std::uint64_t hash = 0;
      ok(maniple_world_hash(world_, &hash));
    });
    on("snapshot", [this](A) { ok(maniple_world_snapshot(world_, snapshot_)); });
    on("restore", [this](A) { ok(maniple_world_restore(world_, snapshot_)); });
    on("encode", [this](A) { ok(maniple_snapshot_encode(snapshot_, &bytes_)); });
    on("decode", [this](A) { ok(maniple_snapshot_decode(snapshot_, bytes_)); });
    on("save", [this](A) { ok(maniple_world_save(world_, &bytes_)); });
    on("load_save", [this](A) { ok(maniple_world_load_save(world_, bytes_)); });
  }

  void drive() {
    const maniple_bodies all = bodies();
    goals_.assign(all.positions, all.positions + all.count);
    for (std::size_t i = 0; i < all.count; ++i) {
      goals_[i].x += all.velocities[i].x / kTicksASecond;
      goals_[i].y += all.velocities[i].y / kTicksASecond;
      goals_[i].z += all.velocities[i].z / kTicksASecond;
    }
    for (std::size_t i = 0; i < all.count; ++i) ok(maniple_world_report(world_, all.ids[i], goals_[i], {}));
  }

  ParallelFor jobs_;
  maniple_terrain* level_ = nullptr;
  maniple_world* world_ = nullptr;
  maniple_stage* stage_ = nullptr;
  maniple_chorus* chorus_ = nullptr;
  maniple_snapshot* snapshot_ = nullptr;
  maniple_byte_list bytes_ = {};
  std::vector<maniple_profile> profiles_;
  std::vector<maniple_id> things_;
  std::vector<maniple_vec3> goals_;
  std::vector<maniple_vec3> vertices_;
  std::vector<maniple_triangle> triangles_;
};

}  // namespace

void play_in_c(const std::string& script) { CPlayer().play(script); }

}  // namespace maniple::bench
