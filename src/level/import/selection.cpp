#include "level/import/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "level/import/bad_file.hpp"
#include "level/import/spelling.hpp"
#include "level/import/wildcard.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kMostNamesListed = 8;

std::string way_out(std::string_view key, const std::string& wanted, std::span<const std::string> names) {
  if (names.empty()) return fmt::format("the file names none, so leave `{}` out", key);
  const std::string nearest = nearest_word(wanted, names);
  if (!nearest.empty()) return fmt::format("did you mean \"{}\"?", nearest);
  const auto listed = names.first(std::min(names.size(), kMostNamesListed));
  const std::size_t rest = names.size() - listed.size();
  return fmt::format("the file has \"{}\"{}", fmt::join(listed, "\", \""),
                     rest == 0 ? "" : fmt::format(" and {} more", rest));
}

}  // namespace

Marks Selection::offer(const std::string& name) {
  if (name.empty()) return {};
  offered_.insert(name);
  const auto is_in = [&](const std::vector<std::string>& list) {
    return std::ranges::any_of(list, [&](const std::string& pattern) { return matches(pattern, name); });
  };
  return {is_in(def_.only), is_in(def_.leave_out), is_in(def_.see_through), is_in(def_.walk_through)};
}

bool Selection::insists_on(const std::string& name) const { return std::ranges::count(def_.only, name) > 0; }

std::optional<Blocks> Selection::blocks(Marks marks) const {
  if (marks.leave_out || (!def_.only.empty() && !marks.only)) return std::nullopt;
  if (marks.see_through && marks.walk_through) return std::nullopt;
  if (marks.see_through) return Blocks::bodies;
  return marks.walk_through ? Blocks::sight : Blocks::both;
}

void Selection::require_all_found(const std::string& kind) const {
  const auto require = [&](std::string_view key, const std::vector<std::string>& list) {
    for (const std::string& wanted : list) {
      if (std::ranges::any_of(offered_, [&](const std::string& name) { return matches(wanted, name); }))
        continue;
      const std::vector<std::string> names(offered_.begin(), offered_.end());
      throw BadFile(fmt::format("no {} is named \"{}\"; {}", kind, wanted, way_out(key, wanted, names)));
    }
  };
  require("only", def_.only);
  require("leave_out", def_.leave_out);
  require("see_through", def_.see_through);
  require("walk_through", def_.walk_through);
}

}  // namespace maniple::importer
