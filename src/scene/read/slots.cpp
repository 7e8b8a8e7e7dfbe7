// A formation's own slots. Their ranges are judged here, where each still has its line.
#include <fmt/core.h>

#include <sstream>

#include "files/input_file.hpp"
#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"
#include "scene/limits.hpp"
#include "scene/paths.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

/// A slot that is out of range is left at its defaults, so that it is reported once.
SlotDef read_slot(const Node& node, Diagnostics& diagnostics) {
  Table table(node, "a slot", diagnostics);
  SlotDef slot;
  table.read_keys(kSlotKeys, slot);
  const Lines lines = table.finish();
  return TableChecker(lines, diagnostics).check_keys(kSlotKeys, slot) ? slot : SlotDef{};
}

std::vector<SlotDef> read_list(Table& table, std::string_view key) {
  std::vector<SlotDef> slots;
  for (const Node* node : table.tables(key)) slots.push_back(read_slot(*node, table.diagnostics()));
  return slots;
}

Result<std::vector<SlotDef>> load_slots(const std::string& path) {
  const Result<std::string> bytes = files::read_file(path, "the slots", kMostSlotsBytes);
  if (!bytes) return bytes.error();
  Diagnostics diagnostics(path);
  const std::optional<Node> document = read_document(*bytes, diagnostics);
  if (!document) return diagnostics.error();
  Table root(*document, "a file of slots", diagnostics);
  std::vector<SlotDef> slots = read_list(root, "slots");
  root.finish();
  if (slots.empty() && diagnostics.empty())
    diagnostics.add(0, "there are no slots in it; write slots = [{ forward = 2, right = 0 }, ...]");
  if (!diagnostics.empty()) return diagnostics.error();
  return slots;
}

}  // namespace

void read_slots(Table& table, Order& order) {
  if (!table.has_text("slots")) {
    order.form.slots = read_list(table, "slots");
    if (table.has("slots") && order.form.slots.empty() && table.diagnostics().empty())
      table.reject("slots", "slots must not be empty; leave it out for the pattern's own");
    return;
  }
  if (!read_path(table, "slots", order.slots_file)) return;
  Result<std::vector<SlotDef>> slots = load_slots(beside(table.diagnostics().path(), order.slots_file));
  if (slots) {
    order.form.slots = *std::move(slots);
    return;
  }
  std::istringstream messages(slots.error().message);
  for (std::string message; std::getline(messages, message);) table.reject("slots", message);
}

}  // namespace maniple::scene
