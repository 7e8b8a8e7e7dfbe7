// Takes the place of viewer/ when MANIPLE_VIEWER is off.
#include "commands/commands.hpp"
#include "viewer/replay.hpp"

namespace maniple::cli {
namespace {

constexpr const char* kNoViewer =
    "maniple: this program was built without the viewer; build it with -DMANIPLE_VIEWER=ON";

}  // namespace

Exit play(const PlayFlags& /*flags*/) { return refuse(kNoViewer); }

Result<Replay> make_replay(const Scene& /*scene*/, const Level& /*level*/, std::uint64_t /*last_tick*/) {
  return Error{ErrorCode::invalid_argument, kNoViewer};
}

}  // namespace maniple::cli
