// Snapshots, and the two calls of a world that take them.
#include "maniple/snapshot.hpp"

#include "capi/bridge/convert.hpp"
#include "capi/world_handle.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

struct SnapshotHandle : Handle {
  static constexpr const char* kNoun = "snapshot";

  SnapshotHandle() : Handle(kNoun) {}

  Snapshot snapshot;
};

}  // namespace

maniple_status maniple_world_snapshot(maniple_world* world, maniple_snapshot* into) {
  return changing<SnapshotHandle>(__func__, into, [&](SnapshotHandle& kept) {
    with<WorldHandle>(world, Access::read, [&](WorldHandle& handle) {
      if (kept.borrowed_heap != handle.heap) {
        kept.snapshot = {};
        kept.borrowed_heap = handle.heap;
      }
      handle.world->snapshot(kept.snapshot);
    });
  });
}

maniple_status maniple_world_restore(maniple_world* world, maniple_snapshot* snapshot) {
  return reading<SnapshotHandle>(__func__, snapshot, [&](SnapshotHandle& kept) {
    with<WorldHandle>(world, Access::change, [&](WorldHandle& handle) {
      take(handle.world->restore(kept.snapshot));
      handle.polled = 0;
    });
  });
}

maniple_status maniple_snapshot_create(maniple_snapshot** snapshot) {
  return guarded(__func__, [&] {
    not_null(snapshot, "snapshot");
    *snapshot = release_to_host<maniple_snapshot>(std::make_unique<SnapshotHandle>());
  });
}

maniple_status maniple_snapshot_destroy(maniple_snapshot* snapshot) {
  return destroying<SnapshotHandle>(__func__, snapshot);
}

maniple_status maniple_snapshot_copy(maniple_snapshot* into, maniple_snapshot* from) {
  return changing<SnapshotHandle>(__func__, into, [&](SnapshotHandle& kept) {
    if (into != from)
      with<SnapshotHandle>(from, Access::read,
                           [&](SnapshotHandle& other) { kept.snapshot = other.snapshot; });
  });
}

maniple_status maniple_snapshot_empty(maniple_snapshot* snapshot, bool* empty) {
  return reading<SnapshotHandle>(
      __func__, snapshot, [&](SnapshotHandle& kept) { set_result(empty, "empty", kept.snapshot.empty()); });
}

maniple_status maniple_snapshot_tick(maniple_snapshot* snapshot, uint64_t* tick) {
  return reading<SnapshotHandle>(
      __func__, snapshot, [&](SnapshotHandle& kept) { set_result(tick, "tick", kept.snapshot.tick()); });
}

maniple_status maniple_snapshot_simulation_version(maniple_snapshot* snapshot, uint32_t* version) {
  return reading<SnapshotHandle>(__func__, snapshot, [&](SnapshotHandle& kept) {
    set_result(version, "version", kept.snapshot.simulation_version());
  });
}

maniple_status maniple_snapshot_encode(maniple_snapshot* snapshot, maniple_byte_list* bytes) {
  return reading<SnapshotHandle>(__func__, snapshot, [&, function = __func__](SnapshotHandle& kept) {
    *not_null(bytes, "bytes") = bytes_out(kept.snapshot.encode(), kept.scratch(function));
  });
}

maniple_status maniple_snapshot_decode(maniple_snapshot* into, maniple_byte_list bytes) {
  return changing<SnapshotHandle>(
      __func__, into, [&](SnapshotHandle& kept) { kept.snapshot = take(Snapshot::decode(bytes_in(bytes))); });
}
