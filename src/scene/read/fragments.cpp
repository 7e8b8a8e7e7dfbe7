#include "scene/read/fragments.hpp"

#include "scene/paths.hpp"
#include "scene/read/document.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

/// Calls `read(root, mistakes)`. Lines are those of the text.
template <class Read>
Status read_fragment(std::string_view bytes, const Scene& scene, const Read& read) {
  Diagnostics diagnostics(beside(scene.path, "<text>"));
  const std::optional<Node> document = read_document(bytes, diagnostics);
  if (!document) return diagnostics.error(ErrorCode::invalid_argument);
  Table root(*document, "the text", diagnostics);
  read(root, diagnostics);
  root.finish();
  if (!diagnostics.empty()) return diagnostics.error(ErrorCode::invalid_argument);
  return Done{};
}

}  // namespace

Result<Actor> parse_actor(std::string_view text, const Scene& scene) {
  std::vector<Actor> actors;
  const Status read = read_fragment(text, scene, [&](Table& root, Diagnostics& diagnostics) {
    actors = read_actors(root, scene.profiles, diagnostics);
  });
  if (!read) return read.error();
  if (actors.size() == 1) return std::move(actors.front());
  return Error{ErrorCode::invalid_argument,
               "the text has " + std::to_string(actors.size()) + " actors; give them one at a time"};
}

Result<std::vector<Order>> parse_orders(std::string_view text, const Scene& scene) {
  std::vector<Order> orders;
  const Status read = read_fragment(text, scene, [&](Table& root, Diagnostics& diagnostics) {
    for (const Node* node : root.tables("order")) {
      Table table(*node, "[[order]]", diagnostics);
      orders.push_back(read_order(table));
    }
  });
  if (!read) return read.error();
  return orders;
}

}  // namespace maniple::scene
