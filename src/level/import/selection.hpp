#pragma once

#include <set>
#include <span>
#include <string>

namespace maniple::importer {

/// Applies `ImportDef::only`, and remembers the file's names so that a misspelt one can be reported.
class Selection {
 public:
  explicit Selection(std::span<const std::string> only) : only_(only) {}

  bool keeps_all() const { return only_.empty(); }

  /// Notes a name that the file has, and says whether it was asked for.
  bool offer(const std::string& name);

  /// Throws if a name was asked for and never offered. `kind` is what the format calls its named parts.
  void require_all_found(const std::string& kind) const;

 private:
  std::span<const std::string> only_;
  std::set<std::string> offered_;
};

}  // namespace maniple::importer
