#include "level_files/level_flags.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace maniple::cli {
namespace {

constexpr auto kAsFlags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"set up to \"z\"", "set --up to z"},
                                                                  {"`highest`", "--highest"},
                                                                  {"`lowest`", "--lowest"},
                                                                  {"`columns`", "--columns"},
                                                                  {"`big_endian`", "--big-endian"},
                                                                  {"`blocked_layers`", "--blocked-layer"},
                                                                  {"`empty_is_open`", "--empty-is-open"},
                                                                  {"a larger cell", "a larger --cell"},
                                                                  {"another cell", "another --cell"},
                                                                  {"`only`", "--only"},
                                                                  {"`leave_out`", "--leave-out"},
                                                                  {"`see_through`", "--see-through"},
                                                                  {"`walk_through`", "--walk-through"}});

}  // namespace

std::string in_flags(std::string message, const std::string& path) {
  // The file's name may hold anything.
  const std::size_t start = message.starts_with(path) ? path.size() : 0;
  for (const auto& [key, flag] : kAsFlags) {
    if (const std::size_t at = message.find(key, start); at != std::string::npos)
      message.replace(at, key.size(), flag);
  }
  return message;
}

}  // namespace maniple::cli
