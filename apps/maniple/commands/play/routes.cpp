#include "commands/play/routes.hpp"

#include <charconv>

#include "commands/play/page_commands.hpp"
#include "viewer/level_packet.hpp"
#include "viewer/page.hpp"

namespace maniple::cli {
namespace {

constexpr const char* kBinary = "application/octet-stream";
constexpr std::chrono::seconds kLongestWait(1);

FrameQuery query_of(const Request& request) {
  FrameQuery query;
  for (const auto& [key, text] : request.query) {
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    if (key == "revision") query.revision = number;
    if (key == "run") query.run = number;
    if (key == "roster") query.roster = number;
    if (key == "events") query.events = number;
    if (key == "sounds") query.sounds = number;
    if (key == "layersVersion") query.layers_version = number;
    if (key == "explain") query.explain = number;
    if (key == "layer") query.layers.push_back(text);
  }
  return query;
}

// A page asks for each frame when it is ready for one, so nothing queues up for a page that is slow or gone.
Response frame(SharedSession& shared, const FrameQuery& query) {
  shared.await_change(query.revision, std::chrono::steady_clock::now() + kLongestWait);
  return {200, live_frame(*SharedSession::Lock(shared), query), kBinary};
}

Response scenery(SharedSession& shared) {
  const SharedSession::Lock session(shared);
  if (!session->stage) return {404, "there is no level yet"};
  return {200, level_packet(session->loaded.scene, *session->loaded.level).bytes(), kBinary};
}

Response command(SharedSession& shared, std::string_view text) {
  const Result<std::string> message = run_page_command(*SharedSession::Lock(shared), text);
  return message ? Response{200, *message} : Response{400, message.error().message};
}

}  // namespace

Response route(SharedSession& shared, const Request& request) {
  if (request.method == "POST") {
    if (request.path == "/command") return command(shared, request.body);
  } else if (request.path == "/") {
    return {200, std::string(page_head()).append(page_tail()), "text/html; charset=utf-8"};
  } else if (request.path == "/frame") {
    return frame(shared, query_of(request));
  } else if (request.path == "/scenery") {
    return scenery(shared);
  }
  return {404, "no such address"};
}

}  // namespace maniple::cli
