// Reads the fields of Tiled's JSON, with errors that say where the fault is.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/json_document.hpp"

namespace maniple::importer {

/// Runs `read`, and puts the place, as `layer "walls"`, before any fault that it finds.
template <class Read>
auto with_context(std::string_view place, Read read) {
  try {
    return read();
  } catch (const BadFile& fault) {
    const std::string line = fault.line() == 0 ? "" : fmt::format(", line {}", fault.line());
    throw BadFile(fmt::format("{}{}: {}", place, line, fault.what()));
  } catch (const Json::exception& fault) {
    const std::string_view what = fault.what();
    // Without the library's error code.
    throw damaged(fmt::format("{}: {}", place, what.substr(what.find(' ') + 1)));
  }
}

/// Scripts that write maps may spell 16 as 16.0.
inline bool is_integer_between(const Json& value, double least, double most) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  return number >= least && number <= most && number == std::floor(number);
}

/// A required integer. It is small enough that the sum or product of two cannot overflow.
inline std::int64_t integer_in(const Json& object, const char* key) {
  constexpr double kLargest = std::numeric_limits<std::int32_t>::max();
  const auto found = object.find(key);
  if (found == object.end() || !is_integer_between(*found, -kLargest, kLargest))
    throw damaged(fmt::format(R"("{}" is missing, too large or no whole number)", key));
  return found->get<std::int64_t>();
}

/// An optional list, which is empty if it is absent.
inline const Json::array_t& list_in(const Json& object, const char* key) {
  static const Json::array_t kNone;
  const auto found = object.find(key);
  if (found == object.end()) return kNone;
  if (!found->is_array())
    throw BadFile(fmt::format(R"("{}" is not a list; save the file with Tiled 1.2 or later)", key));
  return found->get_ref<const Json::array_t&>();
}

}  // namespace maniple::importer
