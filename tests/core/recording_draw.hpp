// A DebugDraw that records what is drawn.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "maniple/debug_draw.hpp"

namespace maniple::test {

class RecordingDraw final : public DebugDraw {
 public:
  std::map<std::string, std::vector<Vec3>> layers;  ///< The corners and centres of the shapes in each.
  bool wants_shapes = true;

  bool begin_layer(std::string_view name) override {
    points_ = &layers[std::string(name)];
    return wants_shapes;
  }
  void line(Vec3 from, Vec3 to, Colour /*colour*/) override { points_->insert(points_->end(), {from, to}); }
  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour /*colour*/) override {
    points_->insert(points_->end(), {a, b, c});
  }
  void circle(Vec3 centre, float /*radius*/, Colour /*colour*/) override { points_->push_back(centre); }

 private:
  std::vector<Vec3>* points_ = nullptr;
};

}  // namespace maniple::test
