#include "scene/tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scene/check/checks.hpp"
#include "scene/messages.hpp"
#include "scene/profile_keys.hpp"

namespace maniple::scene {
namespace {

// The tags that one key of a filter can have an effect on.
struct FilterTargets {
  FilterKey entry;
  std::string_view carriers;
  std::vector<std::string> tags = {};
};

std::vector<std::string> tags_on(const Scene& scene, const std::vector<EntityKind>& entity_kinds) {
  std::set<std::string> tags;
  for (const Piece& piece : scene.pieces) {
    if (is_among(entity_kind_of(piece.kind), entity_kinds)) tags.insert(piece.tags.begin(), piece.tags.end());
  }
  return {tags.begin(), tags.end()};
}

void check_supply(const Scene& scene, Diagnostics& diagnostics) {
  const TagBits bits(scene.pieces);
  std::set<std::string_view> reported;
  for (const Piece& piece : scene.pieces) {
    const TableChecker checker(piece.lines, diagnostics);
    if ((piece.obstacle.tags | piece.area.tags | piece.link.tags | piece.spot.tags) != 0)
      checker.reject("tags",
                     fmt::format("the tags of {} must be words in Piece::tags, not bits", quote(piece.name)));
    for (const std::string& tag : piece.tags) {
      checker.named("tags", tag);
      if (bits.of(tag) != 0 || !reported.insert(tag).second) continue;
      checker.reject("tags", fmt::format("{} is a tag too many, since a scene can have {} different ones; "
                                         "let pieces that are treated alike share a tag",
                                         quote(tag), TagBits::kMost));
    }
  }
}

std::string advise(const std::string& word, const FilterTargets& reach, const FilterTargets& other) {
  if (std::ranges::binary_search(other.tags, word))
    return fmt::format("; for what has it, use {}", other.entry.key);
  return reach.tags.empty() ? "; add it to the tags of one" : suggest_or_list(word, reach.tags);
}

// A tag that no piece has is a typo, which would otherwise silently do nothing.
void check_words(const std::vector<std::string>& words, const FilterTargets& reach,
                 const FilterTargets& other, const TableChecker& checker) {
  for (const std::string& word : words) {
    if (std::ranges::binary_search(reach.tags, word)) continue;
    checker.reject(reach.entry.key,
                   fmt::format("{} has {}, but no {} has that tag{}", reach.entry.key, quote(word),
                               reach.carriers, checker.has_many_errors() ? "" : advise(word, reach, other)));
  }
}

void check_filters(const Scene& scene, const FilterTargets& reach, const FilterTargets& other,
                   Diagnostics& diagnostics) {
  const std::string_view key = reach.entry.key;
  const auto check_one = [&](const Profile& profile, const Filter& filter, const Lines& lines) {
    const TableChecker checker(lines, diagnostics);
    if (profile.*reach.entry.bits != 0)
      checker.reject(key, fmt::format("{} must be words in a Filter, not bits", key));
    // In a file, what is only inherited has been reported at its profile.
    if (lines.table == 0 || lines.has(key)) check_words(filter.*reach.entry.words, reach, other, checker);
  };
  for (const NamedProfile& named : scene.profiles) check_one(named.profile, named.filter, named.lines);
  for (const Actor& actor : scene.actors) check_one(actor.def.profile, actor.filter, actor.lines);
}

}  // namespace

void check_tags(const Scene& scene, Diagnostics& diagnostics) {
  using enum EntityKind;
  check_supply(scene, diagnostics);
  const FilterTargets avoids{kFilterKeys[0], "area or link", tags_on(scene, {area, link})};
  const FilterTargets ignores{kFilterKeys[1], "door, obstacle or area",
                              tags_on(scene, {door, obstacle, area})};
  check_filters(scene, avoids, ignores, diagnostics);
  check_filters(scene, ignores, avoids, diagnostics);
}

}  // namespace maniple::scene
