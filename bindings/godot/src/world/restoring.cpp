// After a restore the ids are the snapshot's, and are matched with the nodes anew.
#include "nodes/formation.hpp"
#include "status.hpp"
#include "world/snapshot.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

bool is_soldier(maniple_world* world, maniple_id id) {
  auto body = sized<maniple_body_info>();
  return maniple_world_body(world, id, &body) == MANIPLE_OK && is_named(body.squad);
}

}  // namespace

bool World::restore(const gd::Variant& snapshot) {
  const auto own = gd::instance_of<Snapshot>(snapshot);
  if (!own || is_stepping_) {
    report_error(
        own ? "restore: the rest of this tick's signals are still to come. Use restore.call_deferred()"
            : "restore: the snapshot is null. Take one with snapshot()");
    return false;
  }
  if (!is_ready_to("restore") || !succeeded(*this, "restore", maniple_world_restore(handle_, own->handle())))
    return false;
  forget_poses();
  registry_.forget_ids();
  const auto members = registry_.all();
  for (const auto& member : members) member->forget_id();
  // Squads come before units, whose soldiers they may take with them.
  rebind(MANIPLE_KIND_SQUAD);
  for (maniple_kind kind = MANIPLE_KIND_UNIT; kind <= MANIPLE_KIND_FORMATION; ++kind) {
    if (kind != MANIPLE_KIND_SQUAD) rebind(kind);
  }
  for (const auto& member : members) {
    if (!is_named(member->id())) member->missed_by_snapshot();
  }
  for (const auto& member : members) {
    if (is_named(member->id())) member->restored();
  }
  sync();
  return true;
}

void World::rebind(maniple_kind kind) {
  maniple_id_list list = {};
  maniple_world_all(handle_, kind, &list);
  for (const maniple_id id : std::vector(list.data, list.data + list.count)) {
    std::uint64_t user_data = 0;
    if (maniple_world_user_data(handle_, id, &user_data) != MANIPLE_OK) continue;
    const auto member = registry_.with_user_data(user_data);
    if (member && member->kind() == kind && !is_named(member->id())) {
      member->take_id(id);
    } else if (kind == MANIPLE_KIND_FORMATION && user_data == 0) {
      Formation::stand_for(*this, id);
    } else if (kind == MANIPLE_KIND_FORMATION) {
      maniple_world_release(handle_, id);
    } else if (!is_soldier(handle_, id)) {
      maniple_world_remove(handle_, id);
    }
  }
}

}  // namespace binding
