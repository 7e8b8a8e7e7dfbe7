#include "scene/wording.hpp"

#include <fmt/core.h>

#include <array>

#include "level/import/common/spelling.hpp"

namespace maniple::scene {

std::string quote(std::string_view text) { return '"' + printable(text) + '"'; }

std::string spell(Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }

std::string_view spell(Noun noun) {
  switch (noun) {
    case Noun::unit: return "unit";
    case Noun::squad: return "squad";
    case Noun::player: return "player";
    case Noun::geometry: return "geometry";
    case Noun::door: return "door";
    case Noun::obstacle: return "obstacle";
    case Noun::area: return "area";
    case Noun::link: return "link";
    case Noun::zone: return "zone";
    case Noun::charger: return "charger";
    case Noun::marker: return "marker";
    case Noun::group: return "group";
    case Noun::formation: return "formation";
  }
  return {};
}

std::string_view spell(ActorKind kind) { return spell(noun_of(kind)); }
std::string_view spell(PieceKind kind) { return spell(noun_of(kind)); }

std::string with_article(Noun noun) {
  if (noun == Noun::geometry) return std::string(spell(noun));
  return fmt::format("{} {}", noun == Noun::obstacle || noun == Noun::area ? "an" : "a", spell(noun));
}

std::string any_of(std::span<const Noun> nouns) {
  std::vector<std::string> each;
  for (const Noun noun : nouns) each.push_back(with_article(noun));
  return list(each, "or");
}

std::span<const std::string> blocks_words() {
  static const std::array<std::string, 3> kWords = {"both", "bodies", "sight"};
  return kWords;
}

std::span<const std::string> shape_words() {
  static const std::array<std::string, 3> kWords = {"line", "column", "wedge"};
  return kWords;
}

std::span<const std::string> up_words() {
  static const std::array<std::string, 2> kWords = {"y", "z"};
  return kWords;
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

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

}  // namespace maniple::scene
