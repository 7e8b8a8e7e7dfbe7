// A game's save: the archive of a `Save`, sealed as snapshots are. Fields are found by name, so a later
// version may add fields. To change a field's meaning, raise `kSaveVersion` and convert here.
#include <optional>
#include <utility>

#include "base/archive/read.hpp"
#include "base/archive/seal.hpp"
#include "base/archive/write.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

constexpr archive::FileKind kSaveFile = {"MNPLSAVE", "save"};
constexpr std::uint32_t kSaveVersion = 1;

struct Save {
  bool has_shown_cross4 = false;
  Pattern last_cinematic = Pattern::cross4;
  std::string last_wake;
  std::vector<UnitRecord> units;  ///< In order of identity.
};
MANIPLE_FIELDS(Save, has_shown_cross4, last_cinematic, last_wake, units)

std::string violation_in(const Save& save) {
  if (name(save.last_cinematic).empty()) return "it names no pattern as the last one shown";
  for (std::size_t next = 0; next < save.units.size(); ++next) {
    const UnitRecord& unit = save.units[next];
    if (next > 0 && save.units[next - 1].identity >= unit.identity)
      return "its units are doubled or out of order";
    if (!is_valid_record(unit))
      return "the record of \"" + unit.identity + "\" holds a value that no unit can have";
  }
  return {};
}

}  // namespace

std::string World::save() const {
  const PersistentRecords& records = parts_->records;
  const State& state = parts_->state;
  const Save save = {state.pattern_history.has_shown_cross4, state.pattern_history.last, records.last_wake,
                     unit_records(records, state)};
  return archive::seal(kSaveFile, {kSaveVersion, archive::write(save)});
}

Status World::load_save(std::string_view bytes) {
  if (!parts_->def_status) return parts_->def_status;
  const Result<archive::Sealed> sealed = archive::unseal(kSaveFile, kSaveVersion, bytes);
  if (!sealed) return sealed.error();
  Result<Save> save = archive::read<Save>(sealed->content);
  if (!save) return archive::damaged(kSaveFile, save.error().message);
  if (const std::string violation = violation_in(*save); !violation.empty())
    return archive::damaged(kSaveFile, violation);

  parts_->state.pattern_history = {save->has_shown_cross4, save->last_cinematic};
  load_records(parts_->records, parts_->state, save->units, std::move(save->last_wake));
  return Done{};
}

bool World::forget(std::string_view identity) {
  IdentityTable& table = parts_->records.identities;
  const std::optional<IdentityTable::Entry> entry = table.find(Kind::unit, identity);
  if (entry) table.erase(*entry);
  return entry.has_value();
}

std::vector<std::string> World::remembered() const {
  const IdentityTable& table = parts_->records.identities;
  std::vector<std::string> identities;
  for (const IdentityTable::Entry entry : table.sorted()) {
    if (!table.id(entry)) identities.emplace_back(table.name(entry));
  }
  return identities;
}

Result<std::string> World::identity(Id id) const {
  if (const Result<Kind> kind = parts_->kind_of(id); !kind) return kind.error();
  return std::string(identity_of(parts_->records, id));
}

}  // namespace maniple
