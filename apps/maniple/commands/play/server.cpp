#include "commands/play/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <atomic>
#include <optional>
#include <thread>
#include <utility>

namespace maniple::cli {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kLargestHead = 32 << 10;  // bytes
constexpr std::size_t kLargestBody = 2 << 20;   // bytes: an order each for some 20,000 units
constexpr std::size_t kThreads = 24;            // A page holds up to six.
constexpr time_t kTimeout = 3;                  // s, with a peer that neither sends nor takes

// The library bounds neither the length of a line that it is reading nor the number of headers.
class CappedStream final : public httplib::Stream {
 public:
  explicit CappedStream(httplib::Stream& inner) : inner_(&inner) {}

  void begin_body() { allowance_ = kLargestBody; }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowance_ == 0) return -1;
    const ssize_t count = inner_->read(bytes, std::min(size, allowance_));
    if (count > 0) allowance_ -= static_cast<std::size_t>(count);
    return count;
  }

  ssize_t write(const char* bytes, std::size_t size) override { return inner_->write(bytes, size); }
  bool is_readable() const override { return inner_->is_readable(); }
  bool is_writable() const override { return inner_->is_writable(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    inner_->get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    inner_->get_local_ip_and_port(ip, port);
  }
  socket_t socket() const override { return inner_->socket(); }

 private:
  httplib::Stream* inner_;
  std::size_t allowance_ = kLargestHead;
};

bool is_own_host(const std::string& host, int port) {
  // Browsers leave the usual port out.
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  return host == kLoopback + suffix || host == "localhost" + suffix;
}

std::optional<Response> rejection_of(const httplib::Request& request, int port) {
  // Against DNS rebinding: another site can make its name resolve here, but its requests still carry that
  // name.
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host, port))
    return Response{403, "foreign Host"};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Response{403, "foreign Origin"};
  if (request.method == "GET") return std::nullopt;
  if (request.method != "POST") return Response{405, "use GET or POST"};
  // No form can send this type, and another site's script would need a CORS preflight.
  if (request.get_header_value("Content-Type") != "application/json" ||
      request.has_header("Content-Encoding"))
    return Response{415, "send plain application/json"};
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding"))
    return Response{411, "send a Content-Length"};
  if (request.get_header_value<std::uint64_t>("Content-Length") > kLargestBody)
    return Response{413, "the request is too large"};
  return std::nullopt;
}

void send(Response response, httplib::Response& out) {
  out.status = response.status;
  out.body = std::move(response.body);
  out.set_header("Content-Type", response.type);
}

}  // namespace

class Server::Listener final : public httplib::Server {
 public:
  int port = 0;
  std::thread thread;
  std::atomic<bool> has_ended = false;

 private:
  // One request for each connection: the unread body of a refused one must not pass for the next.
  bool process_and_close_socket(socket_t socket) override {
    const bool served = httplib::detail::process_client_socket(
        socket, kTimeout, 0, kTimeout, 0, [this](httplib::Stream& raw) {
          CappedStream stream(raw);
          bool closed = false;
          return process_request(stream, true, closed, [&stream](httplib::Request& request) {
            stream.begin_body();
            // On loopback, compressing the page takes far longer than sending it.
            request.headers.erase("Accept-Encoding");
            request.ranges.clear();
          });
        });
    httplib::detail::close_socket(socket);
    return served;
  }
};

Server::Server(Handler handler) : listener_(std::make_unique<Listener>()) {
  listener_->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  listener_->set_tcp_nodelay(true);
  // The library's own choice, SO_REUSEPORT, would let two programs share one port unawares.
  listener_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&yes), sizeof yes);
  });
  listener_->set_default_headers({{"Cache-Control", "no-store"},
                                  {"Cross-Origin-Resource-Policy", "same-origin"},
                                  {"X-Content-Type-Options", "nosniff"},
                                  {"X-Frame-Options", "DENY"}});
  listener_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& out) {
    std::optional<Response> rejection = rejection_of(request, listener_->port);
    if (!rejection) return Listener::HandlerResponse::Unhandled;
    send(std::move(*rejection), out);
    return Listener::HandlerResponse::Handled;
  });
  const httplib::Server::Handler route = [handler = std::move(handler)](const httplib::Request& request,
                                                                        httplib::Response& out) {
    send(handler({request.method, request.path, request.params, request.body}), out);
  };
  // Bounded, because std::regex recurses for each letter that it matches.
  const std::string paths = "/[a-z]{0,16}";
  listener_->Get(paths, route).Post(paths, route);
}

Result<std::string> Server::start(int port) {
  Listener& listener = *listener_;
  listener.port = port == 0 ? listener.bind_to_any_port(kLoopback) : port;
  if (listener.port < 0 || (port != 0 && !listener.bind_to_port(kLoopback, port))) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("cannot listen on {}:{}; choose another --port", kLoopback, port)};
  }
  listener.thread = std::thread([&listener] {
    listener.listen_after_bind();
    listener.has_ended = true;
  });
  // Until it runs, `stop` would be ignored.
  while (!listener.is_running() && !listener.has_ended) std::this_thread::yield();
  return fmt::format("http://{}:{}/", kLoopback, listener.port);
}

Server::~Server() {
  listener_->stop();
  if (listener_->thread.joinable()) listener_->thread.join();
}

}  // namespace maniple::cli
