#include "maniple/scene.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "scene/formation_names.hpp"
#include "scene/messages.hpp"
#include "scene/paths.hpp"

namespace maniple {

bool Lines::has(std::string_view key) const {
  return std::ranges::any_of(keys, [key](const auto& entry) { return entry.first == key; });
}

int Lines::of(std::string_view key) const {
  for (const auto& [given, line] : keys) {
    if (given == key) return line;
  }
  return table;
}

std::uint64_t Scene::tick_at(double seconds) const {
  return static_cast<std::uint64_t>(std::llrint(seconds * tick_rate));
}

std::vector<std::string> Scene::slots_paths() const {
  std::vector<std::string> paths;
  for (const scene::FormOrder& form_order : scene::form_orders_in(*this)) {
    if (!form_order.order->slots_file.empty())
      paths.push_back(scene::beside(path, form_order.order->slots_file));
  }
  return paths;
}

std::string Scene::catalogue_path() const { return scene::beside(path, catalogue); }

std::vector<std::string> Scene::teams() const {
  std::vector<const Actor*> squads;
  for (const Actor& actor : actors) {
    if (!actor.team.empty()) squads.push_back(&actor);
  }
  // So that a squad which enters later never changes the number of a team that is there.
  std::ranges::stable_sort(squads, {}, [this](const Actor* squad) { return tick_at(squad->time); });
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const Actor* squad : squads) {
    if (seen.insert(squad->team).second) names.push_back(squad->team);
  }
  return names;
}

std::string_view SceneEvent::text(std::string_view key) const {
  for (const auto& [field, value] : fields) {
    const auto* found = std::get_if<std::string>(&value);
    if (field == key && found != nullptr) return *found;
  }
  return {};
}

}  // namespace maniple
