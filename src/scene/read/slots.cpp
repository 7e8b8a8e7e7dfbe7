// A formation's own slots. Their ranges are judged here, where each still has its line.
#include <fmt/core.h>

#include <sstream>

#include "files/input_file.hpp"
#include "scene/check/checks.hpp"
#include "scene/limits.hpp"
#include "scene/paths.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

/// One that is out of range is left at its defaults, so that it is reported once.
SlotDef read_slot(const Node& node, Mistakes& mistakes) {
  Table table(node, "a slot", mistakes);
  SlotDef slot;
  table.require("forward", slot.forward);
  table.require("right", slot.right);
  table.read("heading", slot.heading);
  table.read("duty", slot.duty);
  table.read("required", slot.required);
  const Lines lines = table.finish();
  const Status sound = check(FormDef{.slots = {slot}});
  if (sound) return slot;
  const std::string& message = sound.error().message;
  const std::string cause = message.substr(message.find(": ") + 2);
  Values(lines, mistakes).reject(cause.substr(0, cause.find(' ')), cause);
  return {};
}

std::vector<SlotDef> read_list(Table& table, std::string_view key) {
  std::vector<SlotDef> slots;
  for (const Node* node : table.tables(key)) slots.push_back(read_slot(*node, table.mistakes()));
  return slots;
}

Result<std::vector<SlotDef>> load_slots(const std::string& path) {
  const Result<std::string> bytes = files::read_file(path, "the slots", kMostSlotsBytes);
  if (!bytes) return bytes.error();
  Mistakes mistakes(path);
  const std::optional<Node> document = read_document(*bytes, mistakes);
  if (!document) return mistakes.error();
  Table root(*document, "a file of slots", mistakes);
  std::vector<SlotDef> slots = read_list(root, "slots");
  root.finish();
  if (slots.empty() && mistakes.empty())
    mistakes.add(0, "there are no slots in it; write slots = [{ forward = 2, right = 0 }, ...]");
  if (!mistakes.empty()) return mistakes.error();
  return slots;
}

}  // namespace

void read_slots(Table& table, Order& order) {
  if (!table.has_text("slots")) {
    order.form.slots = read_list(table, "slots");
    if (table.has("slots") && order.form.slots.empty() && table.mistakes().empty())
      table.reject("slots", "slots must not be empty; leave it out for the pattern's own");
    return;
  }
  if (!read_path(table, "slots", order.slots_file)) return;
  Result<std::vector<SlotDef>> slots = load_slots(beside(table.mistakes().path(), order.slots_file));
  if (slots) {
    order.form.slots = *std::move(slots);
    return;
  }
  std::istringstream messages(slots.error().message);
  for (std::string message; std::getline(messages, message);) table.reject("slots", message);
}

}  // namespace maniple::scene
