// Every body's walker. Most soldiers, most of the time, have nothing of their own to say of where they are
// bound, so those of a squad share one.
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
  std::vector<std::vector<Agent>> pages;  ///< Each is full, so a reference lasts while others are added.
  std::vector<Record> vacant;

  Agent& at(Record record) { return pages[record / kPage][record % kPage]; }
  const Agent& at(Record record) const { return pages[record / kPage][record % kPage]; }
  const Agent& operator[](Row row) const { return at(record_of[row]); }

  /// The row's own, copied first if it shares one. Unless it does, this may run in parallel.
  Agent& edit(Row row) {
    if ((*this)[row].is_shared) [[unlikely]]
      separate(row);
    return at(record_of[row]);
  }

  Record add(const Agent& agent);
  void remove(Record record);
  /// Gives up the row's own for one that `is_shared`.
  void share(Row row, Record record);
  /// The last row takes its place.
  void remove_row(Row row);

 private:
  void separate(Row row);
};
MANIPLE_FIELDS(AgentTable, record_of, pages, vacant)

}  // namespace maniple
