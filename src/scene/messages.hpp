// The pieces that messages about a scene are made of.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/entity_kind.hpp"
#include "scene/enums.g.hpp"

namespace maniple::scene {

/// The version of the file format.
inline constexpr int kFormat = 1;

/// `printable`, in double quotes.
std::string quote(std::string_view text);

/// As a scene writes it: `[1, 0, 2.5]`.
std::string spell(Vec3 point);
std::string_view spell(EntityKind entity_kind);
std::string_view spell(ActorKind kind);
std::string_view spell(PieceKind kind);
/// `a door`, `an area`, `geometry`
std::string with_article(EntityKind entity_kind);
/// `a door or an area`
std::string any_of(std::span<const EntityKind> entity_kinds);

/// In the order of their values.
template <class Enum>
std::vector<std::string> enumerator_names() {
  std::vector<std::string> words;
  while (true) {
    const std::string_view word = spelling(static_cast<Enum>(words.size()));
    if (word.empty()) return words;
    words.emplace_back(word);
  }
}

/// `a, b or c`, for the conjunction "or".
std::string list(std::span<const std::string> words, std::string_view conjunction);

/// `; did you mean "x"?`, or nothing if no known word is near.
std::string suggest(std::string_view word, std::span<const std::string> known);

/// `suggest`, or else the whole choice. For the short lists of fixed words.
std::string suggest_or_list(std::string_view word, std::span<const std::string> known);

/// `file:line: message`, without the line if it is 0.
std::string located(std::string_view path, int line, std::string_view message);
/// The error as a mistake on that line of a scene.
Error located(std::string_view path, int line, Error error);

/// With ASCII letters in lower case.
std::string lower_case(std::string text);

}  // namespace maniple::scene
