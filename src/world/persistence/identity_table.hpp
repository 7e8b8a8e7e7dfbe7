// The identities that a world knows, by name and by id. The table is a few flat arrays, so a snapshot copies
// it quickly and without allocating.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/profile.hpp"
#include "maniple/types.hpp"

namespace maniple {

/// What a save keeps of a unit.
struct UnitTraits {
  Operation operation = {};
  Disposition disposition = {};
  Role role = {};
  float idle_weight = -1;  ///< As in `Conduct`.
  float roam_weight = -1;
  float observe_weight = -1;
  float dock_weight = -1;
  Vec3 home;  ///< In metres, with Y up.
};

/// An entry has a kind and a name, which is never empty. It also has either the id of what is in the world,
/// or the traits of a unit that is absent.
class IdentityTable {
 public:
  /// Valid until something is erased. The view of a name lasts only until the next `add`, too.
  using Entry = std::uint32_t;

  std::optional<Entry> find(Kind kind, std::string_view name) const;
  std::optional<Entry> find(Id id) const;
  /// All the entries, in order of name and then of kind.
  std::vector<Entry> sorted() const;

  std::string_view name(Entry entry) const { return {&names_[rows_[entry].start], rows_[entry].length}; }
  Kind kind(Entry entry) const { return rows_[entry].kind; }
  /// Null for an absent unit.
  Id id(Entry entry) const { return rows_[entry].id; }
  /// Only of an absent unit.
  const UnitTraits& traits(Entry entry) const { return traits_[entry]; }

  /// The name must be new for its kind. Follow this with `set_present` or `set_absent`.
  Entry add(Kind kind, std::string_view name);
  void set_present(Entry entry, Id id);
  void set_absent(Entry entry, const UnitTraits& traits);
  void erase(Entry entry);
  void erase_absent();

 private:
  static constexpr Entry kNoEntry = ~Entry{0};

  struct Row {
    std::size_t start = 0;   ///< In `names_`.
    std::size_t length = 0;  ///< 0 once the entry has been erased.
    Id id;
    Entry next = kNoEntry;  ///< In the same bucket.
    Kind kind = Kind::unit;
  };

  std::size_t bucket_of(std::string_view name) const;
  void link(Entry entry);
  void compact();

  std::vector<Row> rows_;
  std::string names_;
  std::vector<UnitTraits> traits_;  ///< By entry, as far as the last that has been absent.
  std::vector<Entry> buckets_;      ///< The first entry of each. Their number is a power of two.
  std::vector<Entry> by_id_;        ///< By the index of an id. It may be stale, so check the entry's id.
  std::size_t erased_ = 0;
};

}  // namespace maniple
