#include "scene/check/roster.hpp"

#include <fmt/core.h>

#include <charconv>
#include <vector>

#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

std::string describe(const Actor& actor) {
  const int line = actor.lines.of("name");
  return line > 0 ? fmt::format("the {} on line {}", spell(actor.kind), line)
                  : fmt::format("a {}", spell(actor.kind));
}

}  // namespace

Roster::Roster(std::span<const Actor> actors, Mistakes& mistakes) : actors_(actors), mistakes_(&mistakes) {
  const auto taken = [&mistakes](const Actor& actor, const std::string& owner) {
    mistakes.add(actor.lines.of("name"),
                 fmt::format("the name {} is taken by {}; choose another", quote(actor.name), owner));
  };
  for (const Actor& actor : actors) {
    if (actor.name.empty()) continue;
    const auto [entry, is_new] = by_name_.emplace(actor.name, &actor);
    if (!is_new) taken(actor, describe(*entry->second));
  }
  for (const Actor& actor : actors) {
    if (is_soldier(actor.name)) taken(actor, "a soldier of " + describe(*squad_in(actor.name)));
  }
}

const Actor* Roster::squad_in(std::string_view name) const {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return nullptr;
  const auto found = by_name_.find(name.substr(0, dot));
  return found != by_name_.end() && found->second->kind == ActorKind::squad ? found->second : nullptr;
}

bool Roster::is_soldier(std::string_view name) const {
  const Actor* squad = squad_in(name);
  if (squad == nullptr) return false;
  const std::string_view digits = name.substr(squad->name.size() + 1);
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number >= 0 && number < squad->def.count && digits == std::to_string(number);
}

std::string Roster::advise(std::string_view name) const {
  if (const Actor* squad = squad_in(name)) {
    if (squad->def.count <= 0) return fmt::format("; the squad {} starts empty", quote(squad->name));
    return fmt::format("; the squad's soldiers are {} to {}", quote(squad->name + ".0"),
                       quote(fmt::format("{}.{}", squad->name, squad->def.count - 1)));
  }
  std::vector<std::string> known;
  const std::size_t dot = name.rfind('.');
  for (const Actor& actor : actors_) {
    // For "rde.3" the better guess is "red.3", and of equally near words the first wins.
    if (dot != std::string_view::npos) {
      const std::string soldier = actor.name + std::string(name.substr(dot));
      if (is_soldier(soldier)) known.push_back(soldier);
    }
    if (!actor.name.empty()) known.push_back(actor.name);
  }
  constexpr std::size_t kMostListed = 8;
  return known.empty() || known.size() > kMostListed ? suggest(name, known) : suggest_or_list(name, known);
}

double Roster::entry_time(std::string_view name) const {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second->time;
  return is_soldier(name) ? squad_in(name)->time : 0;
}

std::optional<ActorKind> Roster::look_up(const std::string& name, int line) const {
  if (name.empty()) return std::nullopt;
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second->kind;
  if (is_soldier(name)) return ActorKind::unit;
  mistakes_->add(line, fmt::format("no unit, squad or player is named {}{}", quote(name),
                                   mistakes_->full() ? "" : advise(name)));
  return std::nullopt;
}

}  // namespace maniple::scene
