#include "level/import/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "level/import/bad_file.hpp"
#include "level/import/spelling.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kMostNamesListed = 8;

std::string way_out(const std::string& wanted, std::span<const std::string> names) {
  if (names.empty()) return "the file names none, so leave `only` out";
  const std::string nearest = nearest_word(wanted, names);
  if (!nearest.empty()) return fmt::format("did you mean \"{}\"?", nearest);
  const auto listed = names.first(std::min(names.size(), kMostNamesListed));
  const std::size_t rest = names.size() - listed.size();
  return fmt::format("the file has \"{}\"{}", fmt::join(listed, "\", \""),
                     rest == 0 ? "" : fmt::format(" and {} more", rest));
}

}  // namespace

bool Selection::offer(const std::string& name) {
  if (keeps_all() || name.empty()) return false;
  offered_.insert(name);
  return std::ranges::find(only_, name) != only_.end();
}

void Selection::require_all_found(const std::string& kind) const {
  for (const std::string& wanted : only_) {
    if (offered_.contains(wanted)) continue;
    const std::vector<std::string> names(offered_.begin(), offered_.end());
    throw BadFile(fmt::format("no {} is named \"{}\"; {}", kind, wanted, way_out(wanted, names)));
  }
}

}  // namespace maniple::importer
