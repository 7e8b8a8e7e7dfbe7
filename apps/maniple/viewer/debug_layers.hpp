// Debug layers, gathered for the page. Nothing here knows what any layer means.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "maniple/debug_draw.hpp"
#include "viewer/packet.hpp"

namespace maniple::cli {

struct Layer {
  std::string name;
  Numbers lines = {};
  Numbers triangles = {};
  Numbers circles = {};

  friend bool operator==(const Layer&, const Layer&) = default;
};

/// Sets `key` to the layers' names, and appends the lines, triangles and circles of each.
void write_layers(std::span<const Layer> layers, std::string_view key, Packet& packet);

/// A shape is its colour and its points, and for a circle its radius. A point is `0, x, y, z`, or if a body
/// stands exactly there, that body's number from 1. Such a point moves with the body between two recordings.
class LayerRecorder final : public DebugDraw {
 public:
  using Filter = std::function<bool(std::string_view layer)>;

  /// `poses` are those of `take_poses`, and must outlive the recorder. Layers not `wanted` are left empty.
  explicit LayerRecorder(Filter wanted, std::span<const std::int32_t> poses = {});

  bool begin_layer(std::string_view name) override;
  void line(Vec3 from, Vec3 to, Colour colour) override;
  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) override;
  void circle(Vec3 centre, float radius, Colour colour) override;

  /// Forgets even the names of the layers that were not wanted.
  void drop_unwanted();

  std::span<const Layer> layers() const { return layers_; }
  void write(Packet& packet) const { write_layers(layers_, "layers", packet); }

 private:
  void append_shape(Numbers& numbers, Colour colour, std::initializer_list<Vec3> points) const;

  Filter wanted_;
  std::span<const std::int32_t> poses_;
  std::unordered_map<std::uint64_t, std::size_t> body_at_;  // By x and z.
  std::vector<Layer> layers_;
};

}  // namespace maniple::cli
