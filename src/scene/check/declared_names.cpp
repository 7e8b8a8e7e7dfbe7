#include "scene/check/declared_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "scene/formation_names.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {

std::string DeclaredNames::Entry::describe() const {
  return line > 0 ? fmt::format("the {} on line {}", spell(entity_kind), line) : with_article(entity_kind);
}

DeclaredNames::DeclaredNames(const Scene& scene, Diagnostics& diagnostics)
    : scene_index_(scene), diagnostics_(&diagnostics) {
  for (const Piece& piece : scene.pieces)
    entries_.push_back({piece.name, entity_kind_of(piece.kind), piece.lines.of("name"), piece.time, 0});
  for (const Actor& actor : scene.actors)
    entries_.push_back(
        {actor.name, entity_kind_of(actor.kind), actor.lines.of("name"), actor.time, actor.def.count});
  std::unordered_map<std::string_view, std::size_t> formations;
  for (const auto& [order, name, earliest] : form_orders_in(scene)) {
    const auto [found, is_new] = formations.emplace(name, entries_.size());
    if (is_new) entries_.push_back({name, EntityKind::formation, order->lines.of("name"), earliest, 0});
    entries_[found->second].time = std::min(entries_[found->second].time, earliest);
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.name.empty(); });
  // Entries that were added in code sort after those from the file.
  std::ranges::stable_sort(entries_, {},
                           [](const Entry& entry) { return std::pair(entry.line == 0, entry.line); });

  const auto taken = [&diagnostics](const Entry& entry, const std::string& owner) {
    diagnostics.add(entry.line,
                    fmt::format("the name {} is taken by {}; choose another", quote(entry.name), owner));
  };
  for (const Entry& entry : entries_) {
    if (entry.name.size() > kMostNameBytes)
      diagnostics.add(entry.line,
                      fmt::format("a name may have {} bytes at most; shorten this one", kMostNameBytes));
    const auto [first, is_new] = by_name_.emplace(entry.name, &entry);
    if (!is_new) taken(entry, first->second->describe());
  }
  for (const Entry& entry : entries_) {
    if (is_soldier(entry.name)) taken(entry, "a soldier of " + squad_in(entry.name)->describe());
    if (const auto caller = caller_in(entry.name); caller && is_support(entry.name))
      taken(entry, fmt::format("the formation that {} calls for", quote(*caller)));
  }
}

const DeclaredNames::Entry* DeclaredNames::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

const DeclaredNames::Entry* DeclaredNames::squad_in(std::string_view name) const {
  const std::size_t dot = name.rfind('.');
  const Entry* found = dot == std::string_view::npos ? nullptr : find(name.substr(0, dot));
  return found != nullptr && found->entity_kind == EntityKind::squad ? found : nullptr;
}

bool DeclaredNames::is_soldier(std::string_view name) const {
  const Entry* squad = squad_in(name);
  if (squad == nullptr) return false;
  const std::string_view digits = name.substr(squad->name.size() + 1);
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number >= 0 && number < squad->soldiers && digits == std::to_string(number);
}

bool DeclaredNames::is_support(std::string_view name) const {
  const std::optional<std::string_view> caller = caller_in(name);
  if (!caller) return false;
  const Entry* found = find(*caller);
  return found != nullptr ? found->entity_kind == EntityKind::unit : is_soldier(*caller);
}

std::string DeclaredNames::advise(std::string_view name) const {
  if (name.starts_with('$')) return "; only the orders of an [[on]] can refer to an event's fields";
  if (const Entry* squad = squad_in(name)) {
    if (squad->soldiers <= 0) return fmt::format("; the squad {} starts empty", quote(squad->name));
    return fmt::format("; the squad's soldiers are {} to {}", quote(fmt::format("{}.0", squad->name)),
                       quote(fmt::format("{}.{}", squad->name, squad->soldiers - 1)));
  }
  std::vector<std::string> known;
  const std::size_t dot = name.rfind('.');
  for (const Entry& entry : entries_) {
    // For "rde.3" the better guess is "red.3", and of equally near words the first wins.
    if (dot != std::string_view::npos) {
      const std::string soldier = fmt::format("{}{}", entry.name, name.substr(dot));
      if (is_soldier(soldier)) known.push_back(soldier);
    }
    known.emplace_back(entry.name);
  }
  constexpr std::size_t kMostListed = 8;
  return known.empty() || known.size() > kMostListed ? suggest(name, known) : suggest_or_list(name, known);
}

double DeclaredNames::entry_time(std::string_view name) const {
  if (const Entry* found = find(name)) return found->time;
  return is_soldier(name) ? squad_in(name)->time : 0;
}

std::optional<EntityKind> DeclaredNames::look_up(const std::string& name, int line) const {
  if (name.empty()) return std::nullopt;
  if (const Entry* found = find(name)) return found->entity_kind;
  if (is_soldier(name)) return EntityKind::unit;
  if (is_support(name)) return EntityKind::formation;
  diagnostics_->add(
      line, fmt::format("nothing is named {}{}", quote(name), diagnostics_->are_many() ? "" : advise(name)));
  return std::nullopt;
}

void DeclaredNames::require(const std::string& name, std::span<const EntityKind> entity_kinds,
                            std::string_view key, int line) const {
  const std::optional<EntityKind> entity_kind = look_up(name, line);
  if (!entity_kind || is_among(*entity_kind, entity_kinds)) return;
  if (entity_kind == EntityKind::squad && is_among(EntityKind::unit, entity_kinds)) {
    diagnostics_->add(line, fmt::format("{} must be one body, and {} is a squad; name a soldier, such as {}",
                                        key, quote(name), quote(name + ".0")));
    return;
  }
  diagnostics_->add(line, fmt::format("{} must name {}, and {} is {}", key, any_of(entity_kinds), quote(name),
                                      with_article(*entity_kind)));
}

}  // namespace maniple::scene
