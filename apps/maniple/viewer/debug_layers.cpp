#include "viewer/debug_layers.hpp"

#include <array>
#include <bit>
#include <utility>

#include "io/json.hpp"
#include "viewer/poses.hpp"

namespace maniple::cli {
namespace {

std::uint64_t key_of(std::int32_t x, std::int32_t z) {
  return std::bit_cast<std::uint64_t>(std::array{x, z});
}

}  // namespace

LayerRecorder::LayerRecorder(Filter wanted, std::span<const std::int32_t> poses)
    : wanted_(std::move(wanted)), poses_(poses) {}

bool LayerRecorder::begin_layer(std::string_view name) {
  layers_.push_back({std::string(name)});
  if (!wanted_(name)) return false;
  if (!body_at_.empty()) return true;
  body_at_.reserve(poses_.size() / kPoseSize);
  for (std::size_t body = 0; body < poses_.size() / kPoseSize; ++body) {
    const auto pose = poses_.subspan(body * kPoseSize);
    if (pose[kGroupInPose] >= kFree) body_at_.emplace(key_of(pose[0], pose[2]), body);
  }
  return true;
}

void LayerRecorder::append_shape(Numbers& numbers, Colour colour, std::initializer_list<Vec3> points) const {
  const std::uint32_t rgba = (std::uint32_t{colour.red} << 24U) | (std::uint32_t{colour.green} << 16U) |
                             (std::uint32_t{colour.blue} << 8U) | colour.alpha;
  numbers.push_back(static_cast<std::int32_t>(rgba));
  for (const Vec3 point : points) {
    const auto found = body_at_.find(key_of(millimetres(point.x), millimetres(point.z)));
    if (found != body_at_.end() && poses_[(found->second * kPoseSize) + 1] == millimetres(point.y)) {
      numbers.push_back(static_cast<std::int32_t>(found->second) + 1);
    } else {
      numbers.push_back(0);
      append_point(numbers, point);
    }
  }
}

void LayerRecorder::line(Vec3 from, Vec3 to, Colour colour) {
  append_shape(layers_.back().lines, colour, {from, to});
}

void LayerRecorder::triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) {
  append_shape(layers_.back().triangles, colour, {a, b, c});
}

void LayerRecorder::circle(Vec3 centre, float radius, Colour colour) {
  append_shape(layers_.back().circles, colour, {centre});
  layers_.back().circles.push_back(millimetres(radius));
}

void LayerRecorder::drop_unwanted() {
  std::erase_if(layers_, [&](const Layer& layer) { return !wanted_(layer.name); });
}

void write_layers(std::span<const Layer> layers, std::string_view key, Packet& packet) {
  Json names = Json::array();
  for (const Layer& layer : layers) names.push_back(layer.name);
  packet.set(std::string(key), std::move(names));
  for (const Layer& layer : layers) {
    packet.append(layer.lines);
    packet.append(layer.triangles);
    packet.append(layer.circles);
  }
}

}  // namespace maniple::cli
