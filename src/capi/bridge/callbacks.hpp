// The host's job system and drawing, as the C++ API takes them.
#pragma once

#include "maniple/c/base.h"
#include "maniple/debug_draw.hpp"

namespace maniple::capi {

/// A task uses the heap of the call that started it. What it throws comes out of that call, and never passes
/// through the host.
ParallelFor parallel_for_of(maniple_parallel_for host);

class HostDraw final : public DebugDraw {
 public:
  explicit HostDraw(const maniple_debug_draw* host);

  bool begin_layer(std::string_view name) override;
  void line(Vec3 from, Vec3 to, Colour colour) override;
  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) override;
  void circle(Vec3 centre, float radius, Colour colour) override;

 private:
  maniple_debug_draw host_;
};

}  // namespace maniple::capi
