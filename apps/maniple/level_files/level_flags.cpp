#include "level_files/level_flags.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace maniple::cli {
namespace {

constexpr auto kFlagOfSetting =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"up", "--up"},
                                                                  {"cell", "--cell"},
                                                                  {"highest", "--highest"},
                                                                  {"lowest", "--lowest"},
                                                                  {"columns", "--columns"},
                                                                  {"empty_is_open", "--empty-is-open"},
                                                                  {"only", "--only"},
                                                                  {"leave_out", "--leave-out"},
                                                                  {"see_through", "--see-through"},
                                                                  {"walk_through", "--walk-through"}});

}  // namespace

std::string in_flags(const Error& error, const std::string& path) {
  // The file's name may hold anything.
  const std::size_t start = error.message.starts_with(path) ? path.size() : 0;
  std::string text = error.message.substr(start);
  for (const auto& [setting, flag] : kFlagOfSetting) {
    const std::string quoted = '`' + std::string(setting) + '`';
    if (const std::size_t at = text.find(quoted); at != std::string::npos)
      text.replace(at, quoted.size(), flag);
    if (setting != error.field || error.cause == Cause::bad_value) continue;
    // The advice comes last, and a flag's value needs no quotes.
    if (const std::size_t at = text.rfind(setting); at != std::string::npos) {
      text.replace(at, setting.size(), flag);
      text.erase(std::remove(text.begin() + static_cast<std::ptrdiff_t>(at), text.end(), '"'), text.end());
    }
  }
  return error.message.substr(0, start) + text;
}

}  // namespace maniple::cli
