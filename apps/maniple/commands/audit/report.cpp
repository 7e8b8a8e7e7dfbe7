#include "commands/audit/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "commands/audit/reproduction.hpp"
#include "io/enum_names.hpp"

namespace maniple::cli::audit {
namespace {

// With floats, so that a number is written in its shortest form and read back to the same bits.
using FloatJson = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                                       std::uint64_t, float>;

constexpr int kFormat = 1;

std::string text_of(const FloatJson& json) {
  return json.dump(-1, ' ', false, FloatJson::error_handler_t::replace);
}
FloatJson json_of(Vec3 point) { return {point.x, point.y, point.z}; }
Vec3 point_of(const FloatJson& json) { return {json.at(0), json.at(1), json.at(2)}; }

/// To a centimetre, for points that are only drawn.
FloatJson rounded_point(Vec3 point) {
  const auto to_centimetres = [](float metres) { return std::round(metres * 100) / 100; };
  return json_of({to_centimetres(point.x), to_centimetres(point.y), to_centimetres(point.z)});
}

template <class Enum>
Enum word_of(const FloatJson& json) {
  const std::string word = json.get<std::string>();
  if (const std::optional<Enum> value = parse_enum<Enum>(word)) return *value;
  throw std::invalid_argument(fmt::format("\"{}\" is no word of an audit", word));
}

FloatJson json_of(const Settings& settings) {
  FloatJson patterns = FloatJson::array();
  for (const Pattern pattern : settings.patterns) patterns.push_back(name(pattern));
  return {{"patterns", patterns},
          {"subject_radii", settings.subject_radii},
          {"spacing", settings.spacing},
          {"random", settings.random},
          {"count", settings.count},
          {"radius", settings.radius},
          {"jump", settings.jump},
          {"assembly", name(settings.assembly)},
          {"profile", settings.profile},
          {"zone", settings.zone},
          {"subject", name(settings.subject)},
          {"subject_speed", settings.subject_speed},
          {"track", settings.track},
          {"spare", settings.spare},
          {"scatter", settings.scatter}};
}

Settings settings_of(const FloatJson& json) {
  Settings settings = {.subject_radii = json.at("subject_radii").get<std::vector<float>>(),
                       .spacing = json.at("spacing"),
                       .count = json.at("count"),
                       .radius = json.at("radius"),
                       .jump = json.at("jump"),
                       .assembly = word_of<Assembly>(json.at("assembly")),
                       .profile = json.at("profile"),
                       .random = json.value("random", false),
                       .zone = json.at("zone"),
                       .subject = word_of<Behaviour>(json.value("subject", "stands")),
                       .subject_speed = json.value("subject_speed", 0.0F),
                       .track = json.value("track", false),
                       .spare = json.value("spare", 0),
                       .scatter = json.value("scatter", Settings{}.scatter)};
  for (const FloatJson& pattern : json.at("patterns")) settings.patterns.push_back(word_of<Pattern>(pattern));
  if (settings.spacing < kLeastSpacing) throw std::invalid_argument("its spacing is too small");
  return settings;
}

FloatJson json_of(const std::vector<Walk>& walks) {
  FloatJson json;
  for (const Walk& walk : walks) json.push_back({{"tick", walk.tick}, {"to", json_of(walk.to)}});
  return json;
}

std::vector<Walk> walks_of(const FloatJson& json) {
  std::vector<Walk> walks;
  for (const FloatJson& walk : json) walks.push_back({walk.at("tick"), point_of(walk.at("to"))});
  return walks;
}

FloatJson json_of(const EscapeAttempt& attempt) {
  FloatJson json = {{"pushes", attempt.pushes}, {"way_out", name(attempt.way_out)}};
  if (attempt.way_out == WayOut::none) return json;
  json["at"] = rounded_point(attempt.at);
  json["tick"] = attempt.tick;
  json["walks"] = json_of(attempt.walks);
  return json;
}

EscapeAttempt attempt_of(const FloatJson& json) {
  EscapeAttempt attempt = {word_of<WayOut>(json.at("way_out")), json.at("pushes")};
  if (attempt.way_out == WayOut::none) return attempt;
  attempt.at = point_of(json.at("at"));
  attempt.tick = json.at("tick");
  attempt.walks = walks_of(json.at("walks"));
  return attempt;
}

FloatJson json_of(const Trial& trial) {
  FloatJson json = {{"point", trial.point},
                    {"pattern", name(trial.pattern)},
                    {"subject_radius", trial.subject_radius},
                    {"result", name(trial.result)}};
  if (!trial.reason.empty()) json["reason"] = trial.reason;
  if (trial.is_false()) json["false_claim"] = name(trial.verification.false_claim);
  json["text"] = describe(trial);
  if (trial.needs_a_scene()) json["scene"] = file_of(trial);
  if (trial.result == TrialResult::skipped) return json;
  json["tick"] = trial.tick;
  if (trial.result == TrialResult::sealed || trial.result == TrialResult::leaks) {
    json["way_out"] = json_of(trial.way_out);
    json["width"] = trial.width;
    json["player"] = json_of(trial.verification.attempt);
  }
  for (const Vec3 unit : trial.units) json["units"].push_back(rounded_point(unit));
  for (const Vec3 at : trial.flight) json["flight"].push_back(rounded_point(at));
  if (!trial.walks.empty()) json["walks"] = json_of(trial.walks);
  return json;
}

Trial trial_of(const FloatJson& json) {
  Trial trial = {.point = json.at("point"),
                 .pattern = word_of<Pattern>(json.at("pattern")),
                 .subject_radius = json.at("subject_radius"),
                 .result = word_of<TrialResult>(json.at("result")),
                 .reason = json.value("reason", "")};
  if (json.contains("false_claim"))
    trial.verification.false_claim = word_of<FalseClaim>(json.at("false_claim"));
  if (trial.result == TrialResult::skipped) return trial;
  trial.tick = json.at("tick");
  if (trial.result == TrialResult::sealed || trial.result == TrialResult::leaks) {
    trial.way_out = point_of(json.at("way_out"));
    trial.width = json.at("width");
    trial.verification.attempt = attempt_of(json.at("player"));
  }
  for (const FloatJson& unit : json.at("units")) trial.units.push_back(point_of(unit));
  for (const FloatJson& at : json.value("flight", FloatJson::array())) trial.flight.push_back(point_of(at));
  trial.walks = walks_of(json.value("walks", FloatJson::array()));
  return trial;
}

FloatJson head_of(const Report& report) {
  Totals totals;
  for (const Trial& trial : report.trials) totals.count(trial);
  return {{"audit", kFormat},
          {"scene", report.scene},
          {"fingerprint", report.fingerprint},
          {"settings", json_of(report.settings)},
          {"shard", {report.shard.number, report.shard.of}},
          {"totals",
           {{"points",
             report.trials.size() / (report.settings.patterns.size() * report.settings.subject_radii.size())},
            {"trials", totals.trials},
            {"established", totals.established},
            {"sealed", totals.sealed},
            {"leaks", totals.leaks},
            {"failed", totals.failed},
            {"skipped", totals.skipped},
            {"false_claims", totals.false_claims}}}};
}

template <class T>
std::string list_of(const std::vector<T>& items, std::string_view between) {
  std::string text;
  for (const T& item : items)
    text += fmt::format("{}{}", text.empty() ? "" : between, text_of(json_of(item)));
  return text;
}

}  // namespace

std::string summary_json(const Report& report) { return text_of(head_of(report)) + '\n'; }

std::string to_json(const Report& report) {
  std::string head = text_of(head_of(report));
  head.pop_back();
  return fmt::format("{},\n\"points\":[{}],\n\"trials\":[\n{}\n]}}\n", head, list_of(report.points, ","),
                     list_of(report.trials, ",\n"));
}

Result<Report> from_json(std::string_view text, const std::string& path) {
  try {
    const FloatJson json = FloatJson::parse(text);
    if (json.at("audit") != kFormat) throw std::invalid_argument("it is of another version");
    Report report = {.scene = json.at("scene"),
                     .fingerprint = json.at("fingerprint"),
                     .settings = settings_of(json.at("settings")),
                     .shard = {json.at("shard").at(0), json.at("shard").at(1)}};
    if (report.shard.number < 1 || report.shard.number > report.shard.of || report.shard.of > kMostShards)
      throw std::invalid_argument("its shard is out of range");
    for (const FloatJson& point : json.at("points")) report.points.push_back(point_of(point));
    for (const FloatJson& trial : json.at("trials")) report.trials.push_back(trial_of(trial));
    return report;
  } catch (const std::exception& error) {
    return Error{ErrorCode::bad_file,
                 fmt::format("{}: not the whole of a report by maniple audit ({}); run that shard again",
                             path, error.what())};
  }
}

std::string first_difference(const Settings& a, const Settings& b) {
  const FloatJson first = json_of(a);
  const FloatJson second = json_of(b);
  for (auto entry = first.begin(); entry != first.end(); ++entry) {
    if (second.at(entry.key()) == entry.value()) continue;
    std::string flag = "--" + entry.key();
    std::ranges::replace(flag, '_', '-');
    return flag;
  }
  return {};
}

}  // namespace maniple::cli::audit
