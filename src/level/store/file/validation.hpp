// Checks that what a file holds is safe to compute with. A checksum finds damage, but not a faulty writer.
#pragma once

#include <span>

#include "level/source/source.hpp"

namespace maniple::store {

bool is_valid(const Manifest& manifest);
bool is_valid(std::span<const Face> faces);
bool is_valid(const Tile& tile, TileKey key);
bool has_valid_lines(const HeightGrid& field);
bool has_valid_heights(const HeightGrid& field);

}  // namespace maniple::store
