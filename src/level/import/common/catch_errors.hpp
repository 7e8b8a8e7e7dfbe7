// Turns the importers' exceptions into errors.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <new>
#include <string>
#include <string_view>

#include "level/import/common/bad_file.hpp"
#include "maniple/result.hpp"

namespace maniple::importer {

/// Returns the result of `read`, or an error that names `path`. `too_large` is the message if memory runs
/// out.
template <class Read>
auto catch_errors(const std::string& path, std::string_view too_large, Read read)
    -> Result<decltype(read())> {
  const auto bad_file = [&](std::size_t line, std::string_view cause) {
    return Error{ErrorCode::bad_file, line == 0 ? fmt::format("{}: {}", path, cause)
                                                : fmt::format("{}:{}: {}", path, line, cause)};
  };
  try {
    return read();
  } catch (const BadFile& fault) {
    return bad_file(fault.line(), fault.what());
  } catch (const std::bad_alloc&) {
    return bad_file(0, too_large);
  } catch (const std::exception& fault) {
    return bad_file(0, fmt::format("the file cannot be read ({}); export it again", fault.what()));
  }
}

}  // namespace maniple::importer
