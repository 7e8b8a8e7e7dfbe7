#include <fmt/core.h>

#include <string_view>

#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"

namespace maniple::cli {
namespace {

constexpr std::string_view kStarterScene = R"(# A scene to start from. Metres and seconds; Y is up.
# "maniple play" shows it, and starts it again each time that you save. W, A, S and D walk the player.
# "maniple run" plays it at full speed and checks the expectations at the end.

format = 1
seed = 1       # Another seed gives the units other whims.
duration = 40

[level]
# For a mesh of your own, put file = "level.glb" in place of the boxes.
boxes = [
  { min = [-14, -1, -10], max = [14, 0, 10] },  # the floor
  { min = [-0.2, 0, -10], max = [0.2, 2.5, -1] },  # a wall, with a doorway
  { min = [-0.2, 0, 1], max = [0.2, 2.5, 10] },
]

[[door]]
name = "door"
at = [0, 0, 0]

# A zone keeps its units' roaming inside it, and reports the players who come and go.
[[zone]]
name = "yard"
at = [-7, 0, 0]
length = 13
width = 19

[[zone]]
name = "porch"
at = [-2, 0, 0]
length = 3
width = 3

# One idle unit at a time docks here.
[[charger]]
name = "charger"
at = [-9, 0, -8]
facing = [0, 0, 1]

# A named point for orders to use.
[[marker]]
name = "inside"
at = [6, 0, 0]

# The operation says what a unit does without orders: friendly_roaming, roaming, commanded or stationary.
# A unit that names none stands still.
[[unit]]
name = "ada"
at = [-8, 0, -5]
operation = "friendly_roaming"
zone = "yard"

[[unit]]
name = "bo"
at = [-5, 0, 6]
operation = "friendly_roaming"
zone = "yard"

# To be hunted, make this one "roaming", and add disposition = "hostile" and role = "pacifier".
[[unit]]
name = "cy"
at = [8, 0, 5]
operation = "friendly_roaming"
roam_radius = 5

[[player]]
name = "player"
at = [-6, 0, 0]

# An order is given at a time. Take this one out to do all the walking yourself.
[[order]]
time = 1
do = "walk"
who = "player"
to = "inside"

# A reaction gives orders when an event happens. "$who" is the event's own who.
[[on]]
event = "zone_entered"
zone = "porch"
once = true
order = [
  { do = "open", who = "door" },
  { do = "follow", who = "ada", target = "$who", delay = 1 },
  { do = "stop", who = "ada", delay = 10 },  # From then on it is its own master again.
]

# Expectations make the scene a test.
[[expect]]
event = "move_started"
who = "bo"
purpose = "roam"
)";

Exit write_starter_scene(const std::string& path) {
  if (!is_named_as_scene(path))
    return exit_with_error(
        fmt::format("{0}: a scene's name ends in .toml; try \"maniple new {0}.toml\"", path));
  const Status written = create_file(path, kStarterScene);
  if (!written && written.error().code == ErrorCode::refused)
    return exit_with_error(
        fmt::format("{}: it exists already, and was left as it is; give another name", path));
  if (!written) return exit_with_error(written.error().message);
  fmt::print("Wrote {0}. Next: \"maniple play {0}\" or \"maniple run {0}\".\n", path);
  return Exit::success;
}

}  // namespace

Command add_new_command(CLI::App& app) {
  const auto path = std::make_shared<std::string>("scene.toml");
  CLI::App& command = *app.add_subcommand("new", "Write a commented scene to start from");
  add_file(command, "file", *path, "The .toml file, which must not exist; scene.toml by default");
  return {&command, [path] { return write_starter_scene(*path); }};
}

}  // namespace maniple::cli
