// Whether what a file holds is safe to compute with. A checksum finds damage, but not a faulty writer.
#pragma once

#include <span>

#include "level/source/source.hpp"

namespace maniple::store {

bool is_sound(const Catalogue& catalogue);
bool is_sound(std::span<const Face> faces);
bool is_sound(const Tile& tile, TileKey key);
bool has_sound_lines(const HeightGrid& field);
bool has_sound_heights(const HeightGrid& field);

}  // namespace maniple::store
