#include "world/api/checks.hpp"

#include <string>

#include "base/text.hpp"
#include "base/vec.hpp"

namespace maniple {

Error wrong(std::string_view field, const std::string& value, const std::string& rule) {
  return {ErrorCode::invalid_argument, std::string(field) + " is " + value + "; it must be " + rule,
          Cause::bad_value, std::string(field)};
}

Status in_range(std::string_view field, float value, float least, float most, std::string_view unit) {
  if (value >= least && value <= most) return Done{};
  return wrong(field, text(value), "from " + text(least) + " to " + text(most) + std::string(unit));
}

Status all_of(std::initializer_list<Status> checks) {
  for (const Status& status : checks) {
    if (!status) return status;
  }
  return Done{};
}

Status named(std::string_view field, const Status& status) {
  if (status) return status;
  return Error{status.error().code, std::string(field) + ": " + status.error().message, status.error().cause,
               std::string(field)};
}

Status check_seconds(std::string_view field, float seconds) {
  return in_range(field, seconds, 0, 1e6F, " s");
}

Status check_point(std::string_view field, Vec3 point) {
  if (in_world(point)) return Done{};
  return wrong(field, text(point), "within " + text(kWorldExtent) + " m of the origin");
}

Status check_direction(std::string_view field, Vec3 direction) {
  const float size = length(flat(direction));
  if (size > kTiny && std::isfinite(size) && std::isfinite(direction.y)) return Done{};
  return wrong(field, text(direction), "a direction along the ground, such as [1, 0, 0]");
}

}  // namespace maniple
