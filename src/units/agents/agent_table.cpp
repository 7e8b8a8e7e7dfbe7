#include "units/agents/agent_table.hpp"

namespace maniple {

AgentTable::Record AgentTable::add(const Agent& agent) {
  if (vacant.empty()) {
    pages.emplace_back(kPage);
    vacant.reserve(pages.capacity() * kPage);
    for (Record place = 1; place <= kPage; ++place)
      vacant.push_back(static_cast<Record>(pages.size()) * kPage - place);
  }
  const Record record = vacant.back();
  vacant.pop_back();
  at(record) = agent;
  return record;
}

void AgentTable::remove(Record record) {
  at(record) = {};
  vacant.push_back(record);
}

void AgentTable::share(Row row, Record record) {
  if (!(*this)[row].is_shared) remove(record_of[row]);
  record_of[row] = record;
}

void AgentTable::remove_row(Row row) {
  if (!(*this)[row].is_shared) remove(record_of[row]);
  maniple::remove_row(record_of, row);
}

void AgentTable::separate(Row row) {
  record_of[row] = add((*this)[row]);
  at(record_of[row]).is_shared = false;
}

}  // namespace maniple
