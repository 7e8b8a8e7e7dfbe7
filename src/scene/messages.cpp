#include "scene/messages.hpp"

#include <fmt/core.h>

#include "level/import/common/spelling.hpp"

namespace maniple::scene {

std::string quote(std::string_view text) { return '"' + printable(text) + '"'; }

std::string spell(Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }

std::string_view spell(EntityKind entity_kind) {
  switch (entity_kind) {
    case EntityKind::unit: return "unit";
    case EntityKind::squad: return "squad";
    case EntityKind::player: return "player";
    case EntityKind::geometry: return "geometry";
    case EntityKind::door: return "door";
    case EntityKind::obstacle: return "obstacle";
    case EntityKind::area: return "area";
    case EntityKind::link: return "link";
    case EntityKind::zone: return "zone";
    case EntityKind::charger: return "charger";
    case EntityKind::marker: return "marker";
    case EntityKind::group: return "group";
    case EntityKind::formation: return "formation";
  }
  return {};
}

std::string_view spell(ActorKind kind) { return spell(entity_kind_of(kind)); }
std::string_view spell(PieceKind kind) { return spell(entity_kind_of(kind)); }

std::string with_article(EntityKind entity_kind) {
  if (entity_kind == EntityKind::geometry) return std::string(spell(entity_kind));
  return fmt::format("{} {}",
                     entity_kind == EntityKind::obstacle || entity_kind == EntityKind::area ? "an" : "a",
                     spell(entity_kind));
}

std::string any_of(std::span<const EntityKind> entity_kinds) {
  std::vector<std::string> each;
  for (const EntityKind entity_kind : entity_kinds) each.push_back(with_article(entity_kind));
  return list(each, "or");
}

std::string list(std::span<const std::string> words, std::string_view conjunction) {
  std::string result;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) result += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    result += printable(words[i]);
  }
  return result;
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
  // The search costs the product of the lengths.
  constexpr std::size_t kLongestSlip = 64;
  if (word.size() > kLongestSlip) return {};
  const std::string nearest = nearest_word(word, known);
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", quote(nearest));
}

std::string suggest_or_list(std::string_view word, std::span<const std::string> known) {
  const std::string suggestion = suggest(word, known);
  return suggestion.empty() ? "; use " + list(known, "or") : suggestion;
}

std::string located(std::string_view path, int line, std::string_view message) {
  return line > 0 ? fmt::format("{}:{}: {}", path, line, message) : fmt::format("{}: {}", path, message);
}

Error located(std::string_view path, int line, Error error) {
  error.details = {{line, error.message}};
  error.message = located(path, line, error.message);
  return error;
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

}  // namespace maniple::scene
