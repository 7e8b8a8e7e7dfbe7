#include "viewer/scenery_layers.hpp"

#include <algorithm>
#include <array>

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

void apply_to_doors(const Order& order, SceneryLayers::Doors& doors) {
  if (order.verb == "open" || order.verb == "close") doors[order.who] = order.verb == "open";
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
  for (const Order& order : stage.given()) {
    if (may_change_scenery(order)) ++orders_given_;
    const auto refuses = [&](const SceneEvent& event) {
      return event.event == name(EventKind::order_refused) && event.text("who") == order.who;
    };
    if (may_change_scenery(order) && std::ranges::none_of(stage.events(), refuses))
      apply_to_doors(order, doors_);
  }
}

void SceneryLayers::update(const Stage& stage) {
  const std::size_t changes = orders_given_ + count_due(stage);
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

Json SceneryLayers::doors_json(const Stage& stage) const {
  const Scene& scene = stage.scene();
  Doors ordered = doors_;
  for (const Order& order : scene.orders) {
    if (scene.tick_at(order.time) == stage.world().tick()) apply_to_doors(order, ordered);
  }
  Json doors = Json::array();
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::door || !stage.world().exists(stage.id_of(piece.name))) continue;
    const bool is_open = ordered.try_emplace(piece.name, piece.obstacle.open).first->second;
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
