// Takes the place of this folder and of commands/play when MANIPLE_VIEWER is off.
#include "commands/play/play.hpp"
#include "viewer/replay.hpp"

namespace maniple::cli {
namespace {

constexpr const char* kNoViewer =
    "maniple: this program was built without the viewer; build it with -DMANIPLE_VIEWER=ON";

}  // namespace

Exit play(const PlayFlags& /*flags*/) { return exit_with_error(kNoViewer); }

Result<Replay> make_replay(const Scene& /*scene*/, const Level& /*level*/, std::uint64_t /*last_tick*/) {
  return Error{ErrorCode::invalid_argument, kNoViewer};
}

}  // namespace maniple::cli
