#include "world/pose_table.hpp"

#include <algorithm>

#include "status.hpp"

namespace binding {

const Pose* PoseTable::find(maniple_world* world, maniple_id body) {
  while (body.index >= entries_.size() || entries_[body.index].edition != edition_) {
    if (!copy_more(world)) return nullptr;
  }
  const Entry& entry = entries_[body.index];
  return maniple_same_id(entry.id, body) ? &entry.pose : nullptr;
}

void PoseTable::forget() {
  ++edition_;
  copied_ = 0;
  has_all_ = false;
}

bool PoseTable::copy_more(maniple_world* world) {
  constexpr std::size_t kBatch = 128;
  if (has_all_) return false;
  auto bodies = sized<maniple_bodies>();
  maniple_world_bodies(world, &bodies);
  for (const std::size_t until = std::min(copied_ + kBatch, bodies.count); copied_ < until; ++copied_) {
    const std::size_t row = bodies.count - 1 - copied_;
    const maniple_id id = bodies.ids[row];
    if (id.index >= entries_.size()) entries_.resize(id.index + 1);
    entries_[id.index] = {edition_,
                          id,
                          {bodies.previous_positions[row], bodies.positions[row],
                           bodies.previous_facings[row], bodies.facings[row]}};
  }
  has_all_ = copied_ >= bodies.count;
  return true;
}

}  // namespace binding
