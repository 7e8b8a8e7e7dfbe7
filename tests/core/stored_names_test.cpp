// A snapshot stores its fields by name, so a member that is renamed with no stored name would lose its value.
#include "world/persistence/stored_names.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "base/archive/seal.hpp"
#include "world/persistence/migrations.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {
namespace {

struct SchemaComparison {
  archive::Schema stored;
  archive::Schema present;
  std::size_t former_units = 0;  ///< The type in `present` through which a migration reads ".state.units".
  std::vector<std::string> lost;

  void compare(std::size_t stored_type, std::size_t present_type, const std::string& path) {
    if (stored[stored_type].form == archive::Form::list)
      compare(stored[stored_type].element, present[present_type].element, path);
    const std::vector<archive::Field>& members = present[present_type].fields;
    for (const archive::Field& field : stored[stored_type].fields) {
      const std::string name = path + "." + std::string(field.name);
      const auto member = std::ranges::find(members, field.name, &archive::Field::name);
      if (name == ".state.units") {
        compare(field.type, former_units, name);
      } else if (member == members.end()) {
        lost.push_back(name);
      } else {
        compare(field.type, member->type, name);
      }
    }
  }
};

TEST(StoredNames, OnlyMigratedOrDroppedFieldsOfRelease1HaveNoMember) {
  std::ifstream file(MANIPLE_SOURCE_DIR "/tests/released/1.0/world.snapshot", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const Result<archive::Sealed> sealed = archive::unseal({"MNPLWRLD", "world"}, 1, bytes);
  ASSERT_TRUE(sealed);
  archive::Cursor cursor(sealed->content);
  SchemaComparison schemas = {.stored = archive::take_schema(cursor)};
  const std::size_t whole = archive::describe(schemas.present, SnapshotData{}, kStoredNames);
  schemas.former_units = archive::describe(schemas.present, version_1::Units{}, kStoredNames);
  schemas.compare(schemas.stored.size() - 1, whole, "");
  const std::string agent = ".state.units.walkers.pages.";
  const std::string march = ".state.squads.march.";
  // These are the first release's chains of leases, and its counters and claims of traffic. `migrations.hpp`
  // carries over what lasts.
  EXPECT_THAT(schemas.lost,
              testing::ElementsAreArray<std::string>({".state.units.ledger.leases.values.children",
                                                      ".state.units.ledger.runs",
                                                      agent + "restarts",
                                                      agent + "swaps",
                                                      agent + "turn_backs",
                                                      agent + "progress.news",
                                                      agent + "progress.gained",
                                                      agent + "progress.taken_since",
                                                      agent + "progress.among_idle",
                                                      agent + "progress.setbacks",
                                                      agent + "turn",
                                                      agent + "in_file",
                                                      agent + "in_passage",
                                                      agent + "waypoint",
                                                      agent + "aside",
                                                      agent + "until",
                                                      agent + "bidden",
                                                      agent + "bidden_until",
                                                      ".state.units.claims",
                                                      ".state.units.link_turns",
                                                      march + "pinches.from",
                                                      march + "pinches.to",
                                                      march + "turn"}));
}

}  // namespace
}  // namespace maniple::test
