#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace maniple::importer {

using Json = nlohmann::json;

/// Throws if the text is too large or is not JSON. With `has_lines`, the error gives the line.
Json parse_json(std::string_view text, bool has_lines);

}  // namespace maniple::importer
