#include "level/import/common/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/spelling.hpp"
#include "level/import/common/wildcard.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kMostNamesListed = 8;

std::string suggestion(std::string_view key, const std::string& wanted, std::span<const std::string> names) {
  if (names.empty()) return fmt::format("the file names none, so leave `{}` out", key);
  const std::string nearest = nearest_word(wanted, names);
  if (!nearest.empty()) return fmt::format("did you mean \"{}\"?", nearest);
  const auto listed = names.first(std::min(names.size(), kMostNamesListed));
  const std::size_t rest = names.size() - listed.size();
  return fmt::format("the file has \"{}\"{}", fmt::join(listed, "\", \""),
                     rest == 0 ? "" : fmt::format(" and {} more", rest));
}

}  // namespace

bool is_among(std::span<const std::string> patterns, const std::string& name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, name); });
}

void require_found(const std::set<std::string>& seen_names, std::string_view kind, std::string_view key,
                   std::span<const std::string> patterns) {
  for (const std::string& wanted : patterns) {
    if (std::ranges::any_of(seen_names, [&](const std::string& name) { return matches(wanted, name); }))
      continue;
    const std::vector<std::string> names(seen_names.begin(), seen_names.end());
    throw BadFile(fmt::format("no {} is named \"{}\"; {}", kind, wanted, suggestion(key, wanted, names)));
  }
}

ListMatches Selection::match_name(const std::string& name) {
  if (name.empty()) return {};
  seen_names_.insert(name);
  return {is_among(def_.only, name), is_among(def_.leave_out, name), is_among(def_.see_through, name),
          is_among(def_.walk_through, name)};
}

bool Selection::names_exactly(const std::string& name) const {
  return std::ranges::count(def_.only, name) > 0;
}

std::optional<Blocks> Selection::blocks(ListMatches listed) const {
  if (listed.leave_out || (!def_.only.empty() && !listed.only)) return std::nullopt;
  if (listed.see_through && listed.walk_through) return std::nullopt;
  if (listed.see_through) return Blocks::bodies;
  return listed.walk_through ? Blocks::sight : Blocks::both;
}

void Selection::require_all_found(const std::string& kind) const {
  require_found(seen_names_, kind, "only", def_.only);
  require_found(seen_names_, kind, "leave_out", def_.leave_out);
  require_found(seen_names_, kind, "see_through", def_.see_through);
  require_found(seen_names_, kind, "walk_through", def_.walk_through);
}

}  // namespace maniple::importer
