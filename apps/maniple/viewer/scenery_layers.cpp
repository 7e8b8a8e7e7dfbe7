#include "viewer/scenery_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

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

void note_door(const Order& order, Fixtures::Doors& doors) {
  if (order.verb == "open" || order.verb == "close") doors[order.who] = order.verb == "open";
}

std::string point_json(Vec3 point) {
  return fmt::format(R"({{"x":{},"y":{},"z":{}}})", point.x, point.y, point.z);
}

}  // namespace

bool is_fixture(std::string_view layer) {
  constexpr std::array kNames =
      std::to_array<std::string_view>({"doors", "links", "areas", "unloaded", "geometry", "walls", "costs"});
  return std::ranges::find(kNames, layer) != kNames.end();
}

void Fixtures::watch(const Stage& stage) {
  for (const Order& order : stage.given()) {
    if (may_change_scenery(order)) ++given_;
    const auto refuses = [&](const SceneEvent& event) {
      return event.event == name(EventKind::order_refused) && event.text("who") == order.who;
    };
    if (may_change_scenery(order) && std::ranges::none_of(stage.events(), refuses)) note_door(order, doors_);
  }
}

void Fixtures::update(const Stage& stage) {
  const std::size_t changes = given_ + count_due(stage);
  if (changes_ == changes) return;
  changes_ = changes;
  ++edition_;
  Sketch sketch(is_fixture);
  stage.world().draw(sketch);
  std::size_t next = 0;
  for (const Layer& layer : sketch.layers()) {
    if (!is_fixture(layer.name)) continue;
    if (next == kept_.size()) kept_.emplace_back();
    Kept& kept = kept_[next++];
    if (kept.layer != layer) kept = {layer, edition_};
  }
}

void Fixtures::write(Packet& packet, std::uint64_t known) const {
  std::vector<Layer> news;
  for (const Kept& kept : kept_) {
    if (kept.edition > known) news.push_back(kept.layer);
  }
  if (!news.empty()) write_layers(news, "fixtures", packet);
}

std::string Fixtures::doors_json(const Stage& stage) const {
  const Scene& scene = stage.scene();
  Doors ordered = doors_;
  for (const Order& order : scene.orders) {
    if (scene.tick_at(order.time) == stage.world().tick()) note_door(order, ordered);
  }
  std::vector<std::string> doors;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::door || !stage.world().exists(stage.id_of(piece.name))) continue;
    const bool is_open = ordered.try_emplace(piece.name, piece.obstacle.open).first->second;
    const Volume& volume = piece.obstacle.volume;
    doors.push_back(fmt::format(R"({{"name":{},"isOpen":{},"at":{},"facing":{},"size":{}}})",
                                json_text(piece.name), is_open, point_json(volume.at),
                                point_json(volume.facing),
                                point_json({volume.length, volume.height, volume.width})));
  }
  return json_list(doors, std::identity());
}

}  // namespace maniple::cli
