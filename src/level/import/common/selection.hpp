#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "maniple/mesh.hpp"

namespace maniple::importer {

/// Whether any of the patterns, which may have wildcards, fits the name.
bool is_among(std::span<const std::string> patterns, const std::string& name);

/// Throws if a pattern of the setting `key` fits none of the names that a file has for its parts of a `kind`.
void require_found(const std::set<std::string>& offered, std::string_view kind, std::string_view key,
                   std::span<const std::string> patterns);

/// Which of an `ImportDef`'s lists name a part of the file, or something that it belongs to.
struct Marks {
  bool only = false;
  bool leave_out = false;
  bool see_through = false;
  bool walk_through = false;

  friend Marks operator|(Marks a, Marks b) {
    return {a.only || b.only, a.leave_out || b.leave_out, a.see_through || b.see_through,
            a.walk_through || b.walk_through};
  }
};

/// Applies an `ImportDef`'s lists of names, and remembers the file's so that a misspelt one can be reported.
class Selection {
 public:
  explicit Selection(const ImportDef& def) : def_(def) {}

  /// Notes a name that the file has, and says where it was asked for.
  Marks offer(const std::string& name);

  /// Whether `only` has this very name, and not just a pattern that matches it.
  bool insists_on(const std::string& name) const;

  /// Nothing for a part that is left out, as is one that blocks neither bodies nor sight.
  std::optional<Blocks> blocks(Marks marks) const;

  /// Throws if a name was asked for and never offered. `kind` is what the format calls its named parts.
  void require_all_found(const std::string& kind) const;

 private:
  const ImportDef& def_;
  std::set<std::string> offered_;
};

}  // namespace maniple::importer
