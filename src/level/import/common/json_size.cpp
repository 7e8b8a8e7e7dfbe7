#include "level/import/common/json_size.hpp"

#include <fmt/core.h>

#include "level/import/common/limit_counter.hpp"

namespace maniple::importer {
namespace {

// Writing JSON out and tinygltf's reading of it both recurse, so depth costs stack.
constexpr std::int64_t kDeepestNesting = 100;
// Three bytes of text can become a node of 500, and two a value of 150.
constexpr std::uint64_t kMostObjects = 4'000'000;
constexpr std::uint64_t kMostValues = 30'000'000;

std::size_t closing_quote(std::string_view json, std::size_t at) {
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return at;
}

}  // namespace

void require_json_within_limits(std::string_view json) {
  LimitCounter objects(kMostObjects, "JSON objects");
  LimitCounter values(kMostValues, "JSON values");
  std::int64_t depth = 0;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char mark = json[at];
    if (mark == '"') at = closing_quote(json, at + 1);
    if (mark == '{') objects.add(1);
    if (mark == '{' || mark == '[' || mark == ',') values.add(1);
    if (mark == '}' || mark == ']') --depth;
    if ((mark == '{' || mark == '[') && ++depth > kDeepestNesting)
      throw damaged(fmt::format("the JSON is nested over {} deep", kDeepestNesting));
  }
}

}  // namespace maniple::importer
