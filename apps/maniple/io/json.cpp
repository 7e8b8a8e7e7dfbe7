#include "io/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

namespace maniple::cli {
namespace {

using Json = nlohmann::ordered_json;

// To four decimals, as in the trace; a float's further digits are noise. Adding 0 turns -0 into 0.
double rounded(double value) { return (std::round(value * 1e4) / 1e4) + 0.0; }

Json encode(Vec3 point) { return Json::array({rounded(point.x), rounded(point.y), rounded(point.z)}); }
Json encode(const std::string& text) { return text; }
Json encode(std::uint64_t number) { return number; }
Json encode(float number) { return rounded(number); }

Json encode(const std::vector<SceneSlot>& slots) {
  Json list = Json::array();
  for (const SceneSlot& slot : slots) list.push_back({{"who", slot.who}, {"at", encode(slot.at)}});
  return list;
}

Json encode(const MeshSummary& summary) {
  return {{"triangles", summary.triangles},
          {"min", encode(summary.min)},
          {"max", encode(summary.max)},
          {"walkable_area", rounded(summary.walkable_area)},
          {"inverted_area", rounded(summary.inverted_area)}};
}

// A path in a message need not be UTF-8.
std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }
std::string line_of(const Json& object) { return text_of(object) + '\n'; }

Json encode_battle(const BattleAccount& battle, const Stage& stage) {
  Json teams = Json::object();
  for (const TeamAccount& team : count_teams(stage)) {
    teams[team.name] = {{"standing", team.standing},
                        {"fallen", team.fallen},
                        {"squads", team.squads},
                        {"retreating", team.retreating},
                        {"wiped_out", team.wiped_out}};
  }
  return {{"hits", battle.hits}, {"deaths", battle.deaths}, {"teams", teams}};
}

Json encode_expectations(const Account& account) {
  Json failures = Json::array();
  for (const Verdict& verdict : account.verdicts) {
    if (verdict.state == Verdict::State::failed)
      failures.push_back({{"line", verdict.line}, {"message", verdict.message}});
  }
  return {{"held", account.verdicts_that(Verdict::State::held)},
          {"failed", failures.size()},
          {"undecided", account.verdicts_that(Verdict::State::undecided)},
          {"failures", failures}};
}

}  // namespace

std::string json_text(std::string_view text) { return text_of(text); }

std::string json_object(const SceneEvent& event) {
  Json object = {{"tick", event.tick}, {"event", event.event}};
  for (const auto& [key, value] : event.fields) {
    object[std::string(key)] = std::visit([](const auto& held) { return encode(held); }, value);
  }
  return text_of(object);
}

std::string json_line(const SceneEvent& event) { return json_object(event) + '\n'; }

std::string json_line(const Account& account, const Stage& stage) {
  Json ended = Json::object();
  for (const auto& [result, count] : account.results) ended[result] = count;
  return line_of({{"ticks", stage.world().tick()},
                  {"tick_rate", stage.scene().tick_rate},
                  {"seed", stage.scene().seed},
                  {"hash", hash_text(stage.world())},
                  {"bodies", stage.world().ids().size()},
                  {"moves_started", account.moves},
                  {"moves_ended", ended},
                  {"own_moves", account.own_moves},
                  {"encounters", account.encounters},
                  {"formations", account.formations.counts()},
                  {"actions", account.actions},
                  {"battle", encode_battle(account.battle, stage)},
                  {"lines_spoken", account.lines_spoken},
                  {"orders_refused", account.refusals},
                  {"expectations", encode_expectations(account)}});
}

std::string json_line(const MeshSummary& summary, const MeshSummary& colliders) {
  Json object = encode(summary);
  if (colliders.triangles > 0) object["colliders"] = encode(colliders);
  return line_of(object);
}

std::string json_line(const MeshSummary& summary, const Level& baked, std::uintmax_t bytes) {
  Json object = encode(summary);
  object["bytes"] = bytes;
  object["identity"] = fmt::format("{:016x}", baked.identity());
  Json& builds = object["builds"] = Json::array();
  for (const Build& build : baked_builds(baked)) {
    builds.push_back({{"radius", rounded(build.radius)},
                      {"height", rounded(build.height)},
                      {"step", rounded(build.step)},
                      {"slope", rounded(build.slope)}});
  }
  return line_of(object);
}

std::string json_line(const std::vector<std::string>& paths, const std::vector<SceneErrors>& results) {
  Json scenes = Json::array();
  for (std::size_t index = 0; index < paths.size(); ++index) {
    Json errors = Json::array();
    for (const Error::Detail& error : results[index].errors)
      errors.push_back({{"line", error.line}, {"message", error.message}});
    scenes.push_back({{"file", paths[index]}, {"errors", errors}, {"left_out", results[index].left_out}});
  }
  return line_of({{"scenes", scenes}});
}

std::string json_line(const Catalogue& catalogue) {
  Json list = Json::array();
  for (const SpeechLine& line : catalogue) {
    Json when = Json::object();
    for (const LineCondition& condition : line.when) when[condition.key] = condition.words;
    list.push_back({{"bank", name(line.bank)},
                    {"text", line.text},
                    {"spoken", line.spoken.empty() ? line.text : line.spoken},
                    {"event", name(line.event)},
                    {"when", when},
                    {"chant", line.chant}});
  }
  return line_of(list);
}

std::string json_line(const std::vector<FormationInfo>& formations) {
  Json list = Json::array();
  for (const FormationInfo& formation : formations) {
    Json slots = Json::array();
    for (const SlotInfo& slot : formation.slots) {
      const double heading =
          std::atan2(double{slot.facing.z}, double{slot.facing.x}) * 180 / std::numbers::pi;
      slots.push_back({{"forward", rounded(slot.at.x)},
                       {"right", rounded(slot.at.z)},
                       {"heading", rounded(heading)},
                       {"duty", name(slot.duty)}});
    }
    list.push_back({{"pattern", name(formation.pattern)},
                    {"can_close", can_close(formation.pattern)},
                    {"sealed", formation.containment.opening == Opening::none},
                    {"slots", slots}});
  }
  return line_of(list);
}

}  // namespace maniple::cli
