// `maniple audit`: tries formations all over a level, and verifies what they report.
#pragma once

#include <string>
#include <vector>

#include "commands/audit/settings.hpp"
#include "io/console.hpp"

namespace maniple::cli {

struct AuditFlags {
  std::string scene;
  std::string output = "audit";  ///< A folder.
  audit::Settings settings;
  audit::Shard shard;
  std::vector<std::string> shards;  ///< If there are any, they are merged, and nothing is tried.
  int threads = 0;
  bool json = false;
};

Exit run_audit(const AuditFlags& flags);

}  // namespace maniple::cli
