// The benchmark's Markdown table.
#pragma once

#include "run.hpp"
#include "workloads/workload.hpp"

namespace maniple::bench {

/// One feature through one interface: at the usual size, and at ten times that unless it was left out.
using Runs = std::vector<Run>;

void print_heading();
/// `baseline` is empty if the feature has none.
void print_rows(const Feature& feature, std::string_view interface, const Runs& runs, const Runs& baseline);

}  // namespace maniple::bench
