#include "viewer/scenery_layers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "io/json.hpp"

namespace maniple::cli {
namespace {

bool may_change_scenery(const Order& order) {
  constexpr std::array kVerbs =
      std::to_array<std::string_view>({"open", "close", "load", "unload", "remove"});
  return std::ranges::find(kVerbs, order.verb) != kVerbs.end();
}

// An order counts as soon as it falls due, for `doors_json`, as the game may be paused.
std::size_t count_due(const Stage& stage) {
  const Scene& scene = stage.scene();
  const std::uint64_t now = stage.world().tick();
  const auto pieces = std::ranges::count_if(
      scene.pieces, [&](const Piece& piece) { return scene.tick_at(piece.time) <= now; });
  const auto orders = std::ranges::count_if(scene.orders, [&](const Order& order) {
    return scene.tick_at(order.time) <= now && may_change_scenery(order);
  });
  return static_cast<std::size_t>(pieces + orders);
}

Json xyz_json(Vec3 point) {
  return {{"x", shortest(point.x)}, {"y", shortest(point.y)}, {"z", shortest(point.z)}};
}

}  // namespace

bool is_scenery_layer(std::string_view layer) {
  constexpr std::array kNames =
      std::to_array<std::string_view>({"doors", "links", "areas", "unloaded", "geometry", "walls", "costs"});
  return std::ranges::find(kNames, layer) != kNames.end();
}

void SceneryLayers::watch(const Stage& stage) {
  changes_seen_ += static_cast<std::size_t>(
      std::ranges::count_if(stage.given(), may_change_scenery) +
      std::ranges::count(stage.world().events(), EventKind::door_opened, &Event::kind));
}

void SceneryLayers::update(const Stage& stage) {
  const std::size_t changes = changes_seen_ + count_due(stage);
  if (changes_ == changes) return;
  changes_ = changes;
  ++version_;
  LayerRecorder recorder(is_scenery_layer);
  stage.world().draw(recorder);
  std::size_t next = 0;
  for (const Layer& layer : recorder.layers()) {
    if (!is_scenery_layer(layer.name)) continue;
    if (next == cache_.size()) cache_.emplace_back();
    CachedLayer& cached = cache_[next++];
    if (cached.layer != layer) cached = {layer, version_};
  }
}

void SceneryLayers::write(Packet& packet, std::uint64_t known) const {
  std::vector<Layer> fresh;
  for (const CachedLayer& cached : cache_) {
    if (cached.version > known) fresh.push_back(cached.layer);
  }
  if (!fresh.empty()) write_layers(fresh, "fixtures", packet);
}

Json doors_json(const Stage& stage) {
  const Scene& scene = stage.scene();
  std::map<std::string_view, bool> ordered;
  for (const Order& order : scene.orders) {
    if (scene.tick_at(order.time) == stage.world().tick() && (order.verb == "open" || order.verb == "close"))
      ordered[order.who] = order.verb == "open";
  }
  Json doors = Json::array();
  for (const Piece& piece : scene.pieces) {
    const Id id = stage.id_of(piece.name);
    if (piece.kind != PieceKind::door || !stage.world().exists(id)) continue;
    const bool is_open = ordered.try_emplace(piece.name, *stage.world().is_open(id)).first->second;
    const Volume& volume = piece.obstacle.volume;
    doors.push_back({{"name", piece.name},
                     {"isOpen", is_open},
                     {"at", xyz_json(volume.at)},
                     {"facing", xyz_json(volume.facing)},
                     {"size", xyz_json({volume.length, volume.height, volume.width})}});
  }
  return doors;
}

}  // namespace maniple::cli
