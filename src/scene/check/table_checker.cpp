#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "scene/check/checks.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {

void TableChecker::reject(std::string_view key, std::string message) const {
  diagnostics_->add(lines_->of(key), std::move(message));
}

bool TableChecker::accept(const Status& status) const {
  if (!status) reject(status.error().field, status.error().message);
  return static_cast<bool>(status);
}

bool TableChecker::check_own_number(const Key& key, double value) const {
  const FieldSpec& field = key.field;
  if (field.rule != FieldRule::range || (key.zero_is_unset && value == 0)) return true;
  return in_range(field.name, value, field.least, field.most, field.unit.substr(field.unit.empty() ? 0 : 1));
}

bool TableChecker::in_range(std::string_view key, double value, double low, double high,
                            std::string_view unit) const {
  if (value >= low && value <= high) return true;
  reject(key, fmt::format("{} must be from {:.7g} to {:.7g}{}{}, not {:.7g}", key, low, high,
                          unit.empty() ? "" : " ", unit, value));
  return false;
}

bool TableChecker::point(std::string_view key, Vec3 value) const {
  const auto is_inside = [](float part) { return std::abs(part) <= kWorldExtent; };
  if (is_inside(value.x) && is_inside(value.y) && is_inside(value.z)) return true;
  reject(key, fmt::format("{} must be within {} m of the origin on each axis, not {}", key, kWorldExtent,
                          spell(value)));
  return false;
}

void TableChecker::named(std::string_view key, std::string_view value) const {
  if (value.empty() && lines_->table == 0) reject(key, fmt::format("{} must not be empty", key));
}

}  // namespace maniple::scene
