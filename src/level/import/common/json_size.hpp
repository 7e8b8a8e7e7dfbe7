#pragma once

#include <string_view>

namespace maniple::importer {

/// Refuses JSON that is too deep for the stack, or has so many parts that its tree would fill the memory.
/// It need not be valid.
void require_json_within_limits(std::string_view json);

}  // namespace maniple::importer
