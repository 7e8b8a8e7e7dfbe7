// The suffixes by which a node's name tells Godot's importer what to make of it.
#pragma once

#include <cstdint>
#include <string_view>

namespace maniple::importer {

enum class Suffix : std::uint8_t {
  none,
  not_imported,     ///< -noimp, with all that is under it.
  collider,         ///< -col, -colonly
  convex_collider,  ///< -convcol, -convcolonly
  navmesh,          ///< -navmesh: the node's mesh is dropped, but its children stay.
  occluder_only,    ///< -occonly, with all that is under it.
  moving,           ///< -rigid, -vehicle, -wheel
};

/// As in Godot, case and a copy's number are ignored, and the mark may be `_`, or `$` anywhere in the name.
/// But a `Mill_Wheel` is no moving part: after `_`, ordinary words do not count.
Suffix suffix_of(std::string_view name);

}  // namespace maniple::importer
