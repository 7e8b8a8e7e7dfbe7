// What a host passes in is checked here, once. Each message starts with the name of the field at fault.
#pragma once

#include <initializer_list>
#include <string_view>

#include "maniple/world.hpp"

namespace maniple {

Status check(const WorldDef& def);
Status check(Mover mover);
Status check_seconds(std::string_view field, float seconds);
Status check_point(std::string_view field, Vec3 point);
Status check_direction(std::string_view field, Vec3 direction);

/// The same, with the field's name before any message.
Status named(std::string_view field, const Status& status);

/// The first that failed.
Status all_of(std::initializer_list<Status> checks);

}  // namespace maniple
