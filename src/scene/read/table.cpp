#include "scene/read/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "level/import/common/spelling.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

bool is_table(const Node& node) { return node.type == Node::Type::table; }

// TOML gives such a key to whichever table was opened last, which is easy to overlook.
bool belongs_at_the_top(std::string_view key) {
  return key == "format" || key == "seed" || key == "duration" || key == "tick_rate" || key == "speech" ||
         key == "catalogue";
}

}  // namespace

Table::Table(const Node& node, std::string title, Diagnostics& diagnostics)
    : node_(&node), title_(std::move(title)), diagnostics_(&diagnostics) {}

const Node* Table::peek(std::string_view key) const {
  const auto found = std::ranges::find(node_->items, key, &Node::key);
  return found == node_->items.end() ? nullptr : &*found;
}

const Node* Table::find(std::string_view key) {
  if (!asked_for(key)) known_.push_back(key);
  return peek(key);
}

bool Table::has(std::string_view key) const { return peek(key) != nullptr; }

bool Table::has_text(std::string_view key) const { return has(key) && peek(key)->type == Node::Type::text; }

bool Table::has_list(std::string_view key) const { return has(key) && peek(key)->type == Node::Type::list; }

bool Table::has_false(std::string_view key) const {
  return has(key) && peek(key)->type == Node::Type::boolean && peek(key)->text == "false";
}

bool Table::asked_for(std::string_view key) const { return std::ranges::find(known_, key) != known_.end(); }

void Table::reject(std::string_view key, std::string message) {
  const Node* node = peek(key);
  diagnostics_->add(node != nullptr ? node->line : node_->line, std::move(message));
}

void Table::reject_read(std::string_view key, std::string message) {
  if (find(key) != nullptr) reject(key, std::move(message));
}

void Table::forbid(std::string_view key, std::string_view why) {
  if (!has(key)) return;
  reject(key, fmt::format("{} takes no key {}; {}", title_, quote(key), why));
  forbidden_.push_back(key);
}

void Table::read_place(std::string_view key, bool is_required, std::optional<Vec3>& point,
                       std::string& name) {
  if (is_required) required_.push_back(key);

  if (has_text(key)) {
    read(key, name);
  } else {
    read(key, point);
  }
}

bool Table::read_word(std::string_view key, std::span<const std::string> words, std::string& word) {
  const Node* node = find(key);
  const std::optional<std::size_t> chosen = node != nullptr ? choose(*node, key, words) : std::nullopt;
  if (chosen) word = words[*chosen];
  return chosen.has_value();
}

std::optional<Table> Table::table(std::string_view key) {
  const Node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (is_table(*node)) return Table(*node, fmt::format("[{}]", key), *diagnostics_);
  wrong(*node, key, fmt::format("one table, headed [{}]", key));
  return std::nullopt;
}

std::vector<const Node*> Table::tables(std::string_view key) {
  const Node* node = find(key);
  if (node == nullptr) return {};
  if (is_table(*node)) {
    reject(key, fmt::format("{0} must be a list of tables; write [[{0}]], or [{{ ... }}] on one line", key));
    // Reading the table anyway avoids a further mistake wherever its name is used.
    return {node};
  }
  if (node->type != Node::Type::list) {
    wrong(*node, key, "a list of tables");
    return {};
  }
  std::vector<const Node*> found;
  for (const Node& item : node->items) {
    if (is_table(item)) {
      found.push_back(&item);
    } else {
      wrong(item, fmt::format("each entry of {}", key), "a table");
    }
  }
  return found;
}

std::vector<const Node*> Table::named_tables(std::string_view key) {
  const Node* node = find(key);
  if (node == nullptr) return {};
  std::vector<const Node*> found;
  for (const Node& item : node->items) {
    if (is_table(item)) found.push_back(&item);
  }
  if (!is_table(*node) || found.size() < node->items.size()) {
    reject(key, fmt::format("a {0} needs a name in its heading, as in [{0}.guard]", key));
  }
  return is_table(*node) ? found : std::vector<const Node*>{};
}

std::string Table::report_unknown(const Node& item) {
  const std::string cause = fmt::format("unknown key {} in {}", quote(item.key), title_);
  if (belongs_at_the_top(item.key)) {
    const bool may_mean_speaks = item.key == "speech" && asked_for("speaks");
    diagnostics_->add(item.line, cause + "; move it above the first [heading]" +
                                     (may_mean_speaks ? ", or silence just these with speaks = false" : ""));
    return {};
  }
  if (diagnostics_->are_many()) {
    diagnostics_->add(item.line, cause);
    return {};
  }
  const std::vector<std::string> known(known_.begin(), known_.end());
  std::string meant = nearest_word(item.key, known);
  // A key that is there already was hardly meant: "to" is no typo for "do".
  if (meant.empty() || (has(meant) && item.key.size() <= 2)) {
    diagnostics_->add(item.line, fmt::format("{}, which takes {}", cause, list(known, "and")));
    return {};
  }
  diagnostics_->add(item.line, fmt::format("{}; did you mean {}?", cause, quote(meant)));
  return meant;
}

Lines Table::finish() {
  Lines lines{.table = node_->line};
  lines.keys.reserve(node_->items.size());
  for (const Node& item : node_->items) {
    if (asked_for(item.key)) {
      lines.keys.emplace_back(item.key, item.line);
    } else if (std::ranges::find(forbidden_, item.key) == forbidden_.end()) {
      // A misspelt key is one mistake, not a second for the key that is then missing.
      std::erase(required_, report_unknown(item));
    }
  }
  for (const std::string_view key : required_) {
    if (!has(key)) diagnostics_->add(node_->line, fmt::format("{} needs the key {}", title_, quote(key)));
  }
  return lines;
}

}  // namespace maniple::scene
