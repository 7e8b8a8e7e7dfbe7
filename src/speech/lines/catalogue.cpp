// Reads a catalogue: a list of [[topic]] tables, each with a bank, an event, conditions and lines.
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <utility>

#include "speech/lines/speakable_events.hpp"

namespace maniple::speech {
namespace {

constexpr std::size_t kMostMistakes = 30;

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the generated file knows its length.
constexpr char kBuiltIn[] = {
#include "catalogue.inc"
};

std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

/// One value will do for a list of one.
std::vector<const toml::node*> items_of(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *list) items.push_back(&item);
  return items;
}

class CatalogueReader {
 public:
  explicit CatalogueReader(std::string path) : path_(std::move(path)) {}

  Result<Catalogue> read(std::string_view text) {
    try {
      read_root(toml::parse(text));
    } catch (const toml::parse_error& error) {
      reject(error.source(), "this is not TOML: " + std::string(error.description()) +
                                 "; each line goes in \"straight quotes\", with a comma after it");
    }
    if (mistakes_.empty() && lines_.empty())
      reject({}, "there are no lines in it; write a [[topic]] with a bank, an event and lines");
    if (mistakes_.empty()) return lines_;
    std::string message;
    std::size_t shown = 0;
    for (const auto& [line, cause] : mistakes_) {
      if (shown++ == kMostMistakes) break;
      message += (message.empty() ? "" : "\n") + path_ + (line > 0 ? ':' + std::to_string(line) : "") + ": ";
      message += cause;
    }
    if (shown > kMostMistakes)
      message += "\nand " + std::to_string(mistakes_.size() - kMostMistakes) + " more";
    return Error{ErrorCode::bad_file, message};
  }

 private:
  void reject(const toml::source_region& place, std::string cause) {
    if (!cause.empty()) mistakes_.emplace(place.begin.line, std::move(cause));
  }

  std::optional<std::string> text_of(const toml::node& node, std::string_view key) {
    if (node.is_string()) return node.as_string()->get();
    reject(node.source(), std::string(key) + " must be text in quotes");
    return std::nullopt;
  }

  std::optional<std::size_t> choose(const toml::table& topic, const std::string& key,
                                    std::span<const std::string_view> words) {
    const toml::node* node = topic.get(key);
    if (node == nullptr) {
      reject(topic.source(), "[[topic]] needs the key \"" + key + "\": " + choice_of(words));
      return std::nullopt;
    }
    const std::optional<std::string> word = text_of(*node, key);
    if (!word) return std::nullopt;
    const auto found = std::ranges::find(words, in_lower_case(*word));
    if (found != words.end()) return found - words.begin();
    reject(node->source(), key + " cannot be \"" + *word + "\"; use " + choice_of(words));
    return std::nullopt;
  }

  void read_root(const toml::table& root) {
    for (const auto& [key, node] : root) {
      if (key != "topic") {
        reject(key.source(),
               "unknown key \"" + std::string(key) + "\"; a catalogue has only [[topic]] tables");
        continue;
      }
      for (const toml::node* topic : items_of(node)) {
        if (topic->is_table()) {
          read_topic(*topic->as_table());
        } else {
          reject(topic->source(), "a topic must be a table, headed [[topic]]");
        }
      }
    }
  }

  LineCondition read_condition(std::string_view key, const toml::node& node,
                               const SpeakableEvent& speakable_event) {
    LineCondition condition{.key = std::string(key)};
    const std::size_t earlier = mistakes_.size();
    if (speakable_event.condition_key(key) != nullptr) {
      for (const toml::node* item : items_of(node))
        condition.words.push_back(in_lower_case(text_of(*item, key).value_or("")));
    }
    if (mistakes_.size() == earlier) reject(node.source(), condition_error(condition, speakable_event));
    return condition;
  }

  void read_topic(const toml::table& topic) {
    std::vector<std::string_view> events;
    for (const SpeakableEvent& speakable_event : speakable_events())
      events.push_back(name(speakable_event.event));
    const std::optional<std::size_t> event = choose(topic, "event", events);
    const SpeakableEvent& speakable_event = speakable_events()[event.value_or(0)];
    SpeechLine common{.bank = static_cast<Bank>(choose(topic, "bank", names_of<Bank>()).value_or(0)),
                      .event = speakable_event.event};
    for (const auto& [key, node] : topic) {
      if (key == "chant") {
        if (!node.is_boolean()) reject(node.source(), "chant must be true or false");
        common.chant = node.value_or(false);
      } else if (event && key != "bank" && key != "event" && key != "lines") {
        common.when.push_back(read_condition(key, node, speakable_event));
      }
    }
    const toml::node* lines = topic.get("lines");
    if (lines == nullptr || items_of(*lines).empty()) {
      reject(topic.source(), R"([[topic]] has no lines; give it lines = ["...", "..."])");
      return;
    }
    for (const toml::node* line : items_of(*lines)) read_line(*line, common);
  }

  void read_line(const toml::node& node, SpeechLine line) {
    const toml::node_view<const toml::node> given(node);
    if (node.is_string()) {
      line.text = node.as_string()->get();
    } else if (given["text"].is_string() && given["spoken"].is_string() && node.as_table()->size() == 2) {
      line.text = given["text"].as_string()->get();
      line.spoken = given["spoken"].as_string()->get();
    } else {
      reject(node.source(), R"(a line must be text in quotes, or { text = "...", spoken = "..." })");
      return;
    }
    reject(node.source(), text_error(line));
    lines_.push_back(std::move(line));
  }

  std::string path_;
  Catalogue lines_;
  std::multimap<toml::source_index, std::string> mistakes_;  // By line.
};

}  // namespace
}  // namespace maniple::speech

namespace maniple {

Result<Catalogue> parse_catalogue(std::string_view text, const std::string& path) {
  return speech::CatalogueReader(path).read(text);
}

const Catalogue& built_in_catalogue() {
  static const Catalogue kCatalogue =
      *parse_catalogue({speech::kBuiltIn, sizeof speech::kBuiltIn}, "the built-in catalogue");
  return kCatalogue;
}

}  // namespace maniple
