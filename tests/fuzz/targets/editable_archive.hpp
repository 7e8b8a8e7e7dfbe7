// A valid archive, and edits to its values by name. Changed bytes would seldom get past a checksum or a
// schema, and would mean something else once the layout changed. An edit is a line of text:
//
//   state.squads.layout.per_row 1 set -3     The second value of that name becomes -3.
//   state.squads 0 drop                      The list loses its last element. Also `repeat` and `clear`.
//   state.squads.trunk 0 take state.squads.id 1
//   bytes 70 set 255                         One byte of the archive, perhaps of its schema.
#pragma once

#include <map>
#include <optional>

#include "base/archive/schema.hpp"
#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {

/// The lines of a text, without blank lines and comments, which start with #.
std::vector<std::string> lines_of(std::string_view text);
std::string joined(std::span<const std::string> lines);

class EditableArchive {
 public:
  explicit EditableArchive(std::string archive);
  EditableArchive(const EditableArchive&) = delete;
  EditableArchive& operator=(const EditableArchive&) = delete;

  /// Returns nothing if an edit names no value, or does not suit its value. Of two edits that overlap, the
  /// one later in the archive counts.
  std::optional<std::string> edited(std::span<const std::string> edits) const;

  std::string random_edit(Rng& rng) const;

 private:
  /// Where one value lies.
  struct Value {
    std::size_t type = 0;
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t count = 0;  ///< These three are set only for a list.
    std::size_t first = 0;
    std::size_t last = 0;
  };

  struct Splice {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string bytes;
  };

  void index(archive::Cursor& cursor, std::size_t type, const std::string& name);
  const Value* find(const std::string& name, std::size_t number) const;
  std::string between(std::size_t from, std::size_t to) const { return bytes_.substr(from, to - from); }
  std::string blank(std::size_t type) const;
  std::optional<std::string> resized(const Value& list, std::string_view verb) const;
  std::optional<Splice> splice_for(const std::string& edit) const;
  std::string random_number(const Value& value, Rng& rng) const;

  std::string bytes_;
  archive::Schema schema_;
  std::map<std::string, std::vector<Value>> values_;
  std::vector<std::string> names_;
  std::vector<std::vector<std::string>> names_by_type_;
};

/// Adds, replaces or removes one of the lines from `first` on.
void mutate_edits(std::vector<std::string>& lines, std::size_t first, const EditableArchive& original,
                  Rng& rng);

}  // namespace maniple::fuzz
