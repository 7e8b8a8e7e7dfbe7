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
void require_found(const std::set<std::string>& seen_names, std::string_view kind, std::string_view key,
                   std::span<const std::string> patterns);

/// Which of an `ImportDef`'s lists name a part of the file, or something that it belongs to.
struct ListMatches {
  bool only = false;
  bool leave_out = false;
  bool see_through = false;
  bool walk_through = false;

  friend ListMatches operator|(ListMatches a, ListMatches b) {
    return {a.only || b.only, a.leave_out || b.leave_out, a.see_through || b.see_through,
            a.walk_through || b.walk_through};
  }
};

/// Applies an `ImportDef`'s lists of names, and remembers the file's names so that a misspelling can be
/// reported.
class Selection {
 public:
  explicit Selection(const ImportDef& def) : def_(def) {}

  /// Records a name that the file has, and returns the lists that match it.
  ListMatches match_name(const std::string& name);

  /// Whether `only` has this very name, and not just a pattern that matches it.
  bool names_exactly(const std::string& name) const;

  /// What a part blocks, or nothing if it is left out. A part that blocks neither bodies nor sight is left
  /// out.
  std::optional<Blocks> blocks(ListMatches listed) const;

  /// Throws if a listed name matched nothing in the file. `kind` is what the format calls its named parts.
  void require_all_found(const std::string& kind) const;

 private:
  const ImportDef& def_;
  std::set<std::string> seen_names_;
};

}  // namespace maniple::importer
