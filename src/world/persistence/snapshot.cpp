// Snapshots in memory. Everything is copied by assignment, so that both sides reuse their buffers.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "world/api/parts.hpp"
#include "world/persistence/deep_copy.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple {
namespace {

Status check_fit(const SnapshotData& saved, const TerrainAdapter& terrain, int tick_rate) {
  if (saved.level != terrain.identity()) {
    return Error{ErrorCode::invalid_argument,
                 "the snapshot is of another level; restore it on the level that it was taken on, with the "
                 "same geometry and settings"};
  }
  if (const int rate = saved.state.clock.rate; rate != tick_rate) {
    return Error{ErrorCode::invalid_argument, "the snapshot has a tick_rate of " + std::to_string(rate) +
                                                  " and the world one of " + std::to_string(tick_rate) +
                                                  "; give the world the snapshot's"};
  }
  if (saved.space == terrain.space()) return Done{};
  return Error{ErrorCode::invalid_argument,
               "the snapshot is of a world with another space; give this one the same units, axes, pivot and "
               "hover"};
}

/// Fills `runs` with the bodies' surfaces. Caches 32 different `BodyParams`, so that the terrain is usually
/// asked only once for each. A run is left out if its bodies already point to its surface, as after a
/// rollback.
Status find_surfaces(const Bodies& bodies, TerrainAdapter& terrain, std::vector<SurfaceRun>& runs) {
  using Known = std::pair<BodyParams, const Surface*>;
  std::array<Known, 32> cache{};
  std::size_t found = 0;
  runs.clear();
  for (Row first = 0, end = 0; first < bodies.size(); first = end) {
    const Body& body = bodies.rows[first];
    const auto is_alike = [&](const Body& other) {
      return other.surface.value == body.surface.value && other.params == body.params;
    };
    for (end = first + 1; end < bodies.size() && is_alike(bodies.rows[end]);) ++end;
    const std::span known(cache.data(), std::min(found, cache.size()));
    const auto like = std::ranges::find(known, body.params, &Known::first);
    const Result<const Surface*> surface = like != known.end() ? like->second : terrain.surface(body.params);
    if (!surface) return surface.error();
    if (like == known.end()) cache[found++ % cache.size()] = {body.params, *surface};
    if (*surface != body.surface.value) runs.push_back({first, end, *surface});
  }
  return Done{};
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other) { *this = other; }
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(const Snapshot& other) {
  if (this == &other) return *this;
  if (other.empty()) {
    parts_.reset();
  } else if (empty()) {
    parts_ = std::make_unique<Parts>(*other.parts_);
  } else {
    *parts_ = *other.parts_;
  }
  return *this;
}

bool Snapshot::empty() const { return parts_ == nullptr; }

std::uint64_t Snapshot::tick() const { return empty() ? 0 : parts_->saved.state.clock.tick; }

std::uint32_t Snapshot::simulation_version() const {
  return empty() ? kSimulationVersion : parts_->simulation_version;
}

void World::snapshot(Snapshot& into) const {
  if (into.empty()) into.parts_ = std::make_unique<Snapshot::Parts>();
  into.parts_->simulation_version = kSimulationVersion;
  SnapshotData& saved = into.parts_->saved;
  saved.level = parts_->terrain.identity();
  saved.space = parts_->space();
  deep_copy(parts_->state, saved.state);
  saved.user_data = parts_->user_data;
  into.parts_->records = parts_->records;
  saved.events = parts_->events;
  for (Event& event : saved.events) event.epoch = 0;
}

Status World::restore(const Snapshot& snapshot) {
  if (!parts_->def_status) return parts_->def_status;
  if (snapshot.empty())
    return Error{ErrorCode::invalid_argument, "the snapshot is empty; fill it with World::snapshot first"};
  const SnapshotData& saved = snapshot.parts_->saved;
  State& state = parts_->state;
  std::vector<SurfaceRun>& surfaces = parts_->restored_surfaces;
  if (Status fits = check_fit(saved, parts_->terrain, state.clock.rate); !fits) return fits;
  if (Status found = find_surfaces(saved.state.bodies, parts_->terrain, surfaces); !found) return found;
  if (Status applied = parts_->terrain.apply(saved.state.scenery); !applied) return applied;

  // Nothing can fail from here on. The saved epoch counts too, since its requests may be another world's.
  const std::uint32_t epoch = std::max(state.ledger.epoch.value, saved.state.ledger.epoch.value) + 1;
  deep_copy(saved.state, state);
  parts_->user_data = saved.user_data;
  parts_->records = snapshot.parts_->records;
  parts_->events = saved.events;
  for (const auto& [first, end, surface] : surfaces) {
    for (Row row = first; row < end; ++row) state.bodies.rows[row].surface = {surface};
  }
  state.traffic.flows.rebuild_index();
  state.ledger.epoch = {epoch};
  parts_->after_restore();
  return Done{};
}

}  // namespace maniple
