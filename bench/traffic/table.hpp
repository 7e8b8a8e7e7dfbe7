// Scores as the rows of a Markdown table.
#pragma once

#include <string_view>

#include "traffic/kit/score.hpp"

namespace maniple::bench {

void print_score_heading();
/// `note` goes after the row.
void print_score(std::string_view name, const traffic_kit::Score& score, std::string_view note = {});

}  // namespace maniple::bench
