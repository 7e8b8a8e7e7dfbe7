// A team, a tag, a token or a formation exists by being mentioned, so a typo in its case would make a second
// one.
#include <fmt/core.h>

#include <unordered_map>

#include "scene/check/checks.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

class CaseChecker {
 public:
  CaseChecker(std::string_view what, Diagnostics& diagnostics) : what_(what), diagnostics_(&diagnostics) {}

  void note(const std::string& word, int line) {
    if (word.empty()) return;
    const auto& [first, first_line] = firsts_.try_emplace(lower_case(word), word, line).first->second;
    if (first == word) return;
    diagnostics_->add(line,
                      fmt::format("the {} {} differs only in case from {}{}; spell them alike if they are "
                                  "one, or rename one",
                                  what_, quote(word), quote(first),
                                  first_line > 0 ? fmt::format(" on line {}", first_line) : ""));
  }

 private:
  std::string_view what_;
  Diagnostics* diagnostics_;
  std::unordered_map<std::string, std::pair<std::string, int>> firsts_;
};

}  // namespace

void check_name_case(const Scene& scene, Diagnostics& diagnostics) {
  CaseChecker teams("team", diagnostics);
  for (const Actor& actor : scene.actors) teams.note(actor.team, actor.lines.of("team"));
  CaseChecker tags("tag", diagnostics);
  for (const Piece& piece : scene.pieces) {
    for (const std::string& tag : piece.tags) tags.note(tag, piece.lines.of("tags"));
  }
  CaseChecker formations("formation", diagnostics);
  CaseChecker tokens("token", diagnostics);
  const auto note = [&](const Order& order) {
    if (order.verb == "form") formations.note(order.who, order.lines.of("name"));
    if (order.verb == "lock") tokens.note(order.token, order.lines.of("token"));
  };
  for (const Order& order : scene.orders) note(order);
  for (const Reaction& reaction : scene.reactions) {
    for (const Order& order : reaction.orders) note(order);
  }
}

}  // namespace maniple::scene
