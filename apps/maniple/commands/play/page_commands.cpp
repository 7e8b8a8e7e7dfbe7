#include "commands/play/page_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "commands/play/save.hpp"
#include "io/enum_names.hpp"
#include "simulation/hash_text.hpp"

namespace maniple::cli {
namespace {

// Not `Json`, which keeps its keys in order and so finds them in linear time.
using CommandJson = nlohmann::json;

constexpr double kSlowest = 1.0 / 16;
constexpr double kFastest = 16;

// A command that cannot be carried out throws, as the JSON library does for one of the wrong shape.
void require(const Status& status) {
  if (!status) throw std::invalid_argument(status.error().message);
}

double number_in(const CommandJson& value, double low, double high) {
  const auto number = value.get<double>();
  if (number >= low && number <= high) return number;
  throw std::invalid_argument(fmt::format("{} is not from {} to {}", number, low, high));
}

float length_of(const CommandJson& value) {
  return static_cast<float>(number_in(value, -kWorldExtent, kWorldExtent));
}
Vec3 point_of(const CommandJson& value) {
  return {length_of(value.at(0)), length_of(value.at(1)), length_of(value.at(2))};
}
int count_of(const CommandJson& value) { return static_cast<int>(number_in(value, 1, 100'000)); }

Shape shape_of(const CommandJson& value) {
  if (value == "line") return Shape::line;
  if (value == "column") return Shape::column;
  if (value == "wedge") return Shape::wedge;
  throw std::invalid_argument("formation must be line, column or wedge");
}

template <class Enum>
Enum word_in(const CommandJson& object, const char* key) {
  const auto word = object.at(key).get<std::string>();
  if (const std::optional<Enum> value = parse_enum<Enum>(word)) return *value;
  throw std::invalid_argument(fmt::format("{} cannot be \"{}\"", key, word));
}

Order order_of(const CommandJson& value) {
  Order order{.verb = value.at("do").get<std::string>()};
  if (order.verb == "noise") {
    order.move.to = point_of(value.at("at"));
    order.radius = length_of(value.at("radius"));
    return order;
  }
  if (order.verb == "move_together") {
    value.at("who").get_to(order.squads);
  } else {
    value.at("who").get_to(order.who);
  }
  if (order.verb == "stop" || order.verb == "remove" || order.verb == "open" || order.verb == "close" ||
      order.verb == "release")
    return order;
  if (order.verb == "open_way") {
    order.way = word_in<Way>(value, "way");
    return order;
  }
  if (order.verb == "height") {
    order.height = length_of(value.at("height"));
    return order;
  }
  if (order.verb != "move" && order.verb != "move_together" && order.verb != "walk")
    throw std::invalid_argument(
        "an order must be move, move_together, walk, stop, remove, open, close, release, open_way, noise or "
        "height");
  order.move.to = point_of(value.at("to"));
  if (value.contains("facing")) order.move.facing = point_of(value.at("facing"));
  if (value.contains("formation")) order.move.formation = shape_of(value.at("formation"));
  if (value.contains("per_row")) order.move.per_row = count_of(value.at("per_row"));
  if (value.contains("snap")) order.move.snap = length_of(value.at("snap"));
  return order;
}

// A stopped squad's anchor is still its old destination, so use the place of the soldier furthest forward.
MoveDef move_to_present_place(const World& world, const SquadInfo& squad) {
  const auto place = [&](Id soldier) { return world.body(soldier)->position; };
  const auto lead = std::ranges::max_element(squad.soldiers, {}, [&](Id soldier) {
    return place(soldier).x * squad.facing.x + place(soldier).z * squad.facing.z;
  });
  return {.to = lead == squad.soldiers.end() ? squad.anchor : place(*lead), .facing = squad.facing};
}

// Where the squad stands or is heading. While the game is paused, that may be in an order not yet given.
MoveDef current_move(const Stage& stage, const std::string& name) {
  const Scene& scene = stage.scene();
  const Result<SquadInfo> squad = stage.world().squad(stage.id_of(name));
  if (!squad) throw std::invalid_argument(fmt::format("there is no squad \"{}\"", name));
  for (const Order& order : std::views::reverse(scene.orders)) {
    if (order.who != name || scene.tick_at(order.time) != stage.world().tick()) continue;
    if (order.verb == "move") return order.move;
    if (order.verb == "stop") return move_to_present_place(stage.world(), *squad);
  }
  return {.to = squad->anchor, .facing = squad->facing};
}

void give_orders(Stage& stage, const CommandJson& command) {
  std::vector<Order> orders;
  for (const CommandJson& value : command.at("orders")) orders.push_back(order_of(value));
  require(stage.give(std::move(orders)));
}

// While the game is paused, these squads' destination may be in a `move_together` that is not yet given.
const Order* pending_march(const Stage& stage, const std::vector<std::string>& squads) {
  const Scene& scene = stage.scene();
  if (scene.orders.empty()) return nullptr;
  const Order& last = scene.orders.back();
  const bool is_pending = last.verb == "move_together" && scene.tick_at(last.time) == stage.world().tick();
  return is_pending && std::ranges::is_permutation(last.squads, squads) ? &last : nullptr;
}

void reform(Stage& stage, const CommandJson& command) {
  const auto squads = command.at("squads").get<std::vector<std::string>>();
  std::vector<Order> orders;
  if (const Order* march = pending_march(stage, squads)) {
    orders.push_back(*march);
  } else {
    for (const std::string& name : squads)
      orders.push_back({.verb = "move", .who = name, .move = current_move(stage, name)});
  }
  for (Order& order : orders) order.move.formation = shape_of(command.at("formation"));
  require(stage.give(std::move(orders)));
}

/// Whether the formation will exist after the orders of this tick, which wait while the game is paused.
bool will_exist(const Stage& stage, const std::string& name) {
  const Scene& scene = stage.scene();
  bool stands = stage.world().exists(stage.id_of(name));
  for (const Order& order : scene.orders) {
    if (order.who != name || scene.tick_at(order.time) != stage.world().tick()) continue;
    if (order.verb == "form" || order.verb == "release") stands = order.verb == "form";
  }
  return stands;
}

/// The orders that summon a formation round a player, in place of the last that the page summoned there.
std::vector<Order> summon_orders(const Stage& stage, Order form) {
  form.verb = "form";
  form.who = form.target + ".formation";
  std::vector<Order> orders;
  if (will_exist(stage, form.who)) orders.push_back({.verb = "release", .who = form.who});
  orders.push_back(std::move(form));
  return orders;
}

void summon(Stage& stage, const CommandJson& command) {
  Order form = {.move = {.facing = point_of(command.at("facing"))},
                .target = command.at("around").get<std::string>(),
                .form = {.pattern = word_in<Pattern>(command, "pattern"),
                         .count = static_cast<int>(number_in(command.at("count"), 0, 100'000)),
                         .radius = length_of(command.at("radius")),
                         .assembly = word_in<Assembly>(command, "assembly"),
                         .escape = word_in<Escape>(command, "escape")}};
  if (command.contains("support")) form.form.support.at = word_in<SupportAt>(command, "support");
  form.form.support.gate = command.value("gate", false);
  form.form.track = command.value("track", false);
  require(stage.give(summon_orders(stage, form)));
}

std::string unused_name(const Scene& scene, const std::string& kind) {
  for (int number = 1;; ++number) {
    std::string name = kind + std::to_string(number);
    if (std::ranges::find(scene.actors, name, &Actor::name) == scene.actors.end() &&
        std::ranges::find(scene.pieces, name, &Piece::name) == scene.pieces.end())
      return name;
  }
}

void place(Stage& stage, const CommandJson& command) {
  const auto kind = command.at("kind").get<std::string>();
  Actor actor{.name = unused_name(stage.scene(), kind),
              .def = {.at = point_of(command.at("at")), .facing = point_of(command.at("facing"))}};
  if (kind == "squad") {
    actor.kind = ActorKind::squad;
    actor.def.count = count_of(command.at("count"));
    actor.def.per_row = count_of(command.at("per_row"));
  } else if (kind == "player") {
    actor.kind = ActorKind::player;
    actor.def.profile = PlayerDef{}.profile;
  } else if (kind == "unit") {
    actor.def.profile.operation = Operation::friendly_roaming;
  } else if (kind == "custodian") {
    actor.def.profile = kCustodian;
  } else {
    throw std::invalid_argument("kind must be unit, squad, player or custodian");
  }
  require(stage.add(std::move(actor)));
}

Result<std::string> save(const Stage& stage) {
  const Result<std::string> path = save_played(stage);
  if (!path) return path.error();
  return fmt::format("Saved {}, which replays to the hash {}", *path, hash_text(stage.world()));
}

Result<std::string> execute(Session& session, Stage& stage, const CommandJson& command) {
  const auto what = command.at("do").get<std::string>();
  if (what == "save") return save(stage);
  if (what == "pause") {
    session.paused = command.at("paused").get<bool>();
  } else if (what == "speed") {
    session.speed = number_in(command.at("speed"), kSlowest, kFastest);
  } else if (what == "step") {
    session.paused = true;
    session.step();
  } else if (what == "restart") {
    // A restart does not read the file again, so its error stays.
    std::string error = session.error;
    session.open(session.loaded);
    session.error = std::move(error);
  } else if (what == "orders") {
    give_orders(stage, command);
  } else if (what == "reform") {
    reform(stage, command);
  } else if (what == "summon") {
    summon(stage, command);
  } else if (what == "place") {
    place(stage, command);
    session.refresh_level_layers();
  } else {
    throw std::invalid_argument(fmt::format("unknown command \"{}\"", what));
  }
  ++session.revision;
  return std::string();
}

}  // namespace

Result<std::string> run_page_command(Session& session, std::string_view command) {
  if (!session.stage) return Error{ErrorCode::bad_file, "there is nothing to play until the scene is mended"};
  try {
    return execute(session, *session.stage, CommandJson::parse(command));
  } catch (const CommandJson::exception& error) {
    return Error{ErrorCode::invalid_argument, error.what()};
  } catch (const std::invalid_argument& error) {
    return Error{ErrorCode::invalid_argument, error.what()};
  }
}

}  // namespace maniple::cli
