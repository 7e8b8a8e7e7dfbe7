#include "fixtures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_map>

#include "json.hpp"

namespace maniple::cli {
namespace {

bool may_change_scenery(const Order& order) {
  constexpr std::array kVerbs =
      std::to_array<std::string_view>({"open", "close", "load", "unload", "remove"});
  return std::ranges::find(kVerbs, order.verb) != kVerbs.end();
}

// It only rises. An order counts when it falls due, for `doors_json`, and again when it has been given.
std::size_t count_changes(const Stage& stage) {
  const Scene& scene = stage.scene();
  const std::uint64_t now = stage.world().tick();
  std::size_t count = 0;
  for (const Piece& piece : scene.pieces) {
    if (scene.tick_at(piece.time) <= now) ++count;
  }
  for (const Order& order : scene.orders) {
    const std::uint64_t tick = scene.tick_at(order.time);
    if (tick <= now && may_change_scenery(order)) count += tick < now ? 2 : 1;
  }
  return count;
}

std::string point_json(Vec3 point) {
  return fmt::format(R"({{"x":{},"y":{},"z":{}}})", point.x, point.y, point.z);
}

}  // namespace

bool is_fixture(std::string_view layer) {
  constexpr std::array kNames =
      std::to_array<std::string_view>({"doors", "links", "areas", "unloaded", "geometry"});
  return std::ranges::find(kNames, layer) != kNames.end();
}

void Fixtures::update(const Stage& stage) {
  const std::size_t changes = count_changes(stage);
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

std::string doors_json(const Stage& stage) {
  const Scene& scene = stage.scene();
  std::unordered_map<std::string_view, const Order*> latest;
  for (const Order& order : scene.orders) {
    const std::uint64_t tick = scene.tick_at(order.time);
    if ((order.verb != "open" && order.verb != "close") || tick > stage.world().tick()) continue;
    const Order*& last = latest[order.who];
    if (last == nullptr || scene.tick_at(last->time) <= tick) last = &order;
  }
  std::vector<std::string> doors;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::door || !stage.world().exists(stage.id_of(piece.name))) continue;
    const Order* last = latest[piece.name];
    const Volume& volume = piece.obstacle.volume;
    doors.push_back(
        fmt::format(R"({{"name":{},"isOpen":{},"at":{},"facing":{},"size":{}}})", json_text(piece.name),
                    last == nullptr ? piece.obstacle.open : last->verb == "open", point_json(volume.at),
                    point_json(volume.facing), point_json({volume.length, volume.height, volume.width})));
  }
  return json_list(doors, std::identity());
}

}  // namespace maniple::cli
