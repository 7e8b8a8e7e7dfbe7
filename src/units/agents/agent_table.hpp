// The agent of every body. Soldiers in a squad's ranks rarely need state of their own, so they share one
// record, which is copied on write.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/bodies.hpp"
#include "units/agents/agent.hpp"

namespace maniple {

struct AgentTable {
  using Record = std::uint32_t;
  static constexpr Record kPage = 16;

  std::vector<Record> record_of;          ///< By row.
  std::vector<std::vector<Agent>> pages;  ///< Pages have a fixed size, so references stay valid.
  std::vector<Record> vacant;

  /// The number of records, vacant or not.
  std::size_t capacity() const { return pages.size() * kPage; }
  Agent& at(Record record) { return pages[record / kPage][record % kPage]; }
  const Agent& at(Record record) const { return pages[record / kPage][record % kPage]; }
  const Agent& operator[](Row row) const { return at(record_of[row]); }

  /// The row's agent, copied first if it is shared. Safe in parallel only if it is not shared.
  Agent& edit(Row row) {
    if ((*this)[row].is_shared) [[unlikely]]
      separate(row);
    return at(record_of[row]);
  }

  Record add(const Agent& agent);
  void remove(Record record);
  /// Replaces the row's own record with one that `is_shared`.
  void share(Row row, Record record);
  /// The last row takes the place of the removed row.
  void remove_row(Row row);

 private:
  void separate(Row row);
};
MANIPLE_FIELDS(AgentTable, record_of, pages, vacant)

}  // namespace maniple
