// What a host passes in is checked here, once. Each message starts with the name of the field at fault.
#pragma once

#include <initializer_list>
#include <string_view>

#include "maniple/world.hpp"

namespace maniple {

Status check(const WorldDef& def);
Status check(Mover mover);
Status check_point(std::string_view field, Vec3 point);
Status check_direction(std::string_view field, Vec3 direction);

/// The first that failed.
Status all_of(std::initializer_list<Status> checks);

}  // namespace maniple
