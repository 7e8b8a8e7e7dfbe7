#pragma once

#include <string_view>

namespace maniple::importer {

/// Whether the whole of a UTF-8 name fits a pattern, in which `*` stands for any run of characters and `?`
/// for any one. Brackets and backslashes, which are common in names and which `fnmatch` would act on, are
/// plain.
bool matches(std::string_view pattern, std::string_view name);

}  // namespace maniple::importer
