#include "level/import/common/json_document.hpp"

#include <algorithm>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/json_size.hpp"

namespace maniple::importer {

Json parse_json(std::string_view text, bool has_lines) {
  require_json_within_limits(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& fault) {
    const std::size_t line = 1 + std::ranges::count(text.substr(0, fault.byte - 1), '\n');
    throw damaged("this is not valid JSON", has_lines ? line : 0);
  }
}

}  // namespace maniple::importer
