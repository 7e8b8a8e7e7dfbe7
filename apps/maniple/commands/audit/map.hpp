// An audit's findings on a plan of the level, as one page that needs no other file.
#pragma once

#include "commands/audit/report.hpp"

namespace maniple::cli::audit {

std::string draw_map(const Plan& plan, const Report& report);

/// map.html and map.js, which the build puts into the program.
std::string_view map_page();
std::string_view map_script();

}  // namespace maniple::cli::audit
