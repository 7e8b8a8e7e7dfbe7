#include "world/snapshot.hpp"

#include "enums.hpp"
#include "godot/class.hpp"
#include "status.hpp"

namespace binding {
namespace {

gd::Variant encode(Snapshot& snapshot) {
  maniple_byte_list list = {};
  succeeded(snapshot, "encode", maniple_snapshot_encode(snapshot.handle(), &list));
  return to_bytes(list);
}

bool decode(Snapshot& snapshot, gd::Variant array) {
  return succeeded(snapshot, "decode", maniple_snapshot_decode(snapshot.handle(), bytes_in(array)));
}

std::uint64_t tick(Snapshot& snapshot) {
  std::uint64_t tick = 0;
  maniple_snapshot_tick(snapshot.handle(), &tick);
  return tick;
}

}  // namespace

void Snapshot::register_class() {
  const gd::Class<Snapshot> type("ManipleSnapshot", "RefCounted");
  type.method("encode", encode, {}, bytes());
  type.method("decode", decode, {{"bytes", bytes()}});
  type.method("get_tick", tick);
}

}  // namespace binding
