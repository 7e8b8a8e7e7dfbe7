#include "capi/yard.hpp"

#include <thread>

namespace maniple::test {

testing::AssertionResult ok(maniple_status status) {
  if (status == MANIPLE_OK) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << maniple_last_error();
}

testing::AssertionResult fails(maniple_status status, maniple_status expected, const std::string& words) {
  const std::string message = maniple_last_error();
  if (status == expected && message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

maniple_level_def yard_def() {
  maniple_level_def def = maniple_default_level_def();
  def.boxes = {kYardBoxes.data(), kYardBoxes.size()};
  def.cell = 0.2F;
  return def;
}

maniple_parallel_for three_threads() {
  return {[](void*, size_t count, maniple_task task, void* work) {
    std::array<std::jthread, 3> threads;
    for (size_t first = 0; first < threads.size(); ++first) {
      threads[first] = std::jthread([=] {
        for (size_t done = first; done < count; done += 3) task(work, count - 1 - done);
      });
    }
  }};
}

Yard::Yard(maniple_world_def def) {
  if (def.terrain == nullptr) {
    const maniple_level_def boxes = yard_def();
    EXPECT_TRUE(ok(maniple_make_level(nullptr, &boxes, &level)));
    def.terrain = level;
  }
  EXPECT_TRUE(ok(maniple_world_create(&def, &world)));
}

Yard::~Yard() {
  maniple_world_destroy(world);
  maniple_terrain_destroy(level);
}

maniple_id Yard::unit(maniple_vec3 at, const maniple_profile* profile) const {
  maniple_unit_def def = maniple_default_unit_def();
  def.at = at;
  def.profile = profile;
  maniple_id id = {};
  EXPECT_TRUE(ok(maniple_world_add_unit(world, &def, &id)));
  return id;
}

maniple_id Yard::player(maniple_vec3 at) const {
  maniple_player_def def = maniple_default_player_def();
  def.at = at;
  maniple_id id = {};
  EXPECT_TRUE(ok(maniple_world_add_player(world, &def, &id)));
  return id;
}

maniple_id Yard::squad(int count, maniple_vec3 at) const {
  maniple_squad_def def = maniple_default_squad_def();
  def.count = count;
  def.at = at;
  def.per_row = 4;
  maniple_id id = {};
  EXPECT_TRUE(ok(maniple_world_add_squad(world, &def, &id)));
  return id;
}

maniple_serial Yard::move(maniple_id id, maniple_vec3 to, maniple_shape formation) const {
  maniple_move_def def = maniple_default_move_def();
  def.to = to;
  def.formation = formation;
  maniple_serial serial = 0;
  EXPECT_TRUE(ok(maniple_world_move(world, id, &def, &serial)));
  return serial;
}

maniple_id Yard::cage(maniple_id subject, const maniple_support_def* support) const {
  maniple_profile guard = maniple_default_profile();
  guard.shield = 2.3F;
  for (int i = 0; i < 6; ++i) unit({-16, 0, 2.0F * static_cast<float>(i) - 5}, &guard);
  maniple_form_def def = maniple_default_form_def();
  def.around = subject;
  def.count = 6;
  def.radius = 2.4F;
  def.support = support;
  maniple_id id = {};
  EXPECT_TRUE(ok(maniple_world_form(world, &def, &id)));
  return id;
}

std::optional<maniple_event> Yard::until(maniple_event_kind kind) {
  std::optional<maniple_event> found;
  for (int tick = 0; tick < 1800 && !found && maniple_world_step(world) == MANIPLE_OK; ++tick) {
    auto event = sized<maniple_event>();
    while (maniple_world_poll_event(world, &event) == MANIPLE_OK) {
      heard.push_back(event);
      if (event.kind == kind && !found) found = event;
    }
  }
  return found;
}

maniple_body_info Yard::body(maniple_id id) const {
  auto info = sized<maniple_body_info>();
  EXPECT_TRUE(ok(maniple_world_body(world, id, &info)));
  return info;
}

std::uint64_t Yard::hash() const {
  std::uint64_t value = 0;
  EXPECT_TRUE(ok(maniple_world_hash(world, &value)));
  return value;
}

}  // namespace maniple::test
