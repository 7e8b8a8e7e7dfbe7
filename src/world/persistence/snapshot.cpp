// Snapshots in memory. Everything is copied by assignment, so that both sides reuse their buffers.
#include <algorithm>
#include <array>
#include <string>

#include "world/api/parts.hpp"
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

/// Fills `surfaces` with each body's surface. Caches 32 different `BodyParams`, so that the terrain is
/// usually asked only once for each.
Status find_surfaces(const Bodies& bodies, TerrainAdapter& terrain, std::vector<const Surface*>& surfaces) {
  std::array<Row, 32> examples{};
  std::size_t found = 0;
  surfaces.resize(bodies.size());
  for (Row row = 0; row < bodies.size(); ++row) {
    const BodyParams& params = bodies.rows[row].params;
    const std::span known(examples.data(), std::min(found, examples.size()));
    const auto like =
        std::ranges::find_if(known, [&](Row other) { return bodies.rows[other].params == params; });
    if (like != known.end()) {
      surfaces[row] = surfaces[*like];
      continue;
    }
    const Result<const Surface*> surface = terrain.surface(params);
    if (!surface) return surface.error();
    surfaces[row] = *surface;
    examples[found++ % examples.size()] = row;
  }
  return Done{};
}

void begin_epoch(Moves& moves, Ledger& ledger, std::uint32_t epoch) {
  ledger.epoch = {epoch};
  moves.for_each([&](Id move) { moves[move].ticket.epoch = {epoch}; });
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
  saved.state = parts_->state;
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
  std::vector<const Surface*>& surfaces = parts_->restored_surfaces;
  if (Status fits = check_fit(saved, parts_->terrain, state.clock.rate); !fits) return fits;
  if (Status found = find_surfaces(saved.state.bodies, parts_->terrain, surfaces); !found) return found;
  if (Status applied = parts_->terrain.apply(saved.state.scenery); !applied) return applied;

  // Nothing can fail from here on. The saved epoch counts too, since its requests may be another world's.
  const std::uint32_t epoch = std::max(state.ledger.epoch.value, saved.state.ledger.epoch.value) + 1;
  state = saved.state;
  parts_->user_data = saved.user_data;
  parts_->records = snapshot.parts_->records;
  parts_->events = saved.events;
  for (Row row = 0; row < state.bodies.size(); ++row) state.bodies.rows[row].surface = {surfaces[row]};
  state.traffic.flows.rebuild_index();
  begin_epoch(state.moves, state.ledger, epoch);
  parts_->after_restore();
  return Done{};
}

}  // namespace maniple
