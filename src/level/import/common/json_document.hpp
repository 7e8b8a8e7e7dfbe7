#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace maniple::importer {

using Json = nlohmann::json;

/// Throws if the text is too large or is no JSON; with the line, if it is a text file that `has_lines`.
Json parse_json(std::string_view text, bool has_lines);

}  // namespace maniple::importer
