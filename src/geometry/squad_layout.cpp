#include "geometry/squad_layout.hpp"

namespace maniple {

Vec2 slot_offset(const Layout& layout, std::size_t slot) {
  std::size_t row = 0;
  float right = 0;
  if (layout.shape == Shape::wedge) {
    row = (slot + 1) / 2;
    right = static_cast<float>(row) * (slot % 2 == 1 ? -0.5F : 0.5F);
  } else {
    const std::size_t files = file_count(layout);
    row = slot / files;
    right = static_cast<float>(slot % files) - static_cast<float>(files - 1) / 2;
  }
  return (right_of(layout.facing) * right - layout.facing * static_cast<float>(row)) * layout.spacing;
}

}  // namespace maniple
