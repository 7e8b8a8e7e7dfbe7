// Reads a scene from standard input, and prints as JSON what the readers ask of each of its tables, by the
// table's place, and the mistakes that they find. scripts/make-schema writes the JSON Schema from this.
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

using Json = nlohmann::ordered_json;

struct Encode {
  Json operator()(std::monostate /*none*/) const { return nullptr; }
  Json operator()(Vec3 point) const { return {point.x, point.y, point.z}; }
  Json operator()(const auto& value) const { return value; }
};

Json encode(const KeyForm& form) {
  constexpr std::array kTypes = {"flag",  "whole",  "number",       "point", "text",
                                 "table", "tables", "named_tables", "place"};
  return {{"type", kTypes.at(static_cast<std::size_t>(form.type))},
          {"is_list", form.is_list},
          {"is_required", form.is_required},
          {"words", form.words},
          {"default", std::visit(Encode(), form.usual)}};
}

using Asked = std::map<std::string, std::vector<KeyForm>>;

void watch(Node& root, Asked& asked) {
  std::vector<std::pair<Node*, std::string>> pending = {{&root, ""}};
  while (!pending.empty()) {
    const auto [node, place] = pending.back();
    pending.pop_back();
    if (node->type == Node::Type::table) node->asked = &asked[place];
    for (Node& item : node->items)
      pending.emplace_back(&item, item.key.empty() ? place : place + '/' + item.key);
  }
}

Json survey(const std::string& text) {
  Mistakes mistakes("");
  Asked asked;
  if (std::optional<Node> document = read_document(text, mistakes)) {
    watch(*document, asked);
    read_scene(*document, mistakes);
  }
  Json result = {{"tables", Json::object()}, {"mistakes", Json::array()}};
  for (const auto& [place, forms] : asked) {
    for (const KeyForm& form : forms) result["tables"][place][form.key] = encode(form);
  }
  for (const auto& [line, message] : mistakes.kept()) result["mistakes"].push_back(message);
  return result;
}

}  // namespace
}  // namespace maniple::scene

int main() try {
  std::ostringstream text;
  text << std::cin.rdbuf();
  std::cout << maniple::scene::survey(text.str()) << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
