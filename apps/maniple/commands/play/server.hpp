// HTTP for this machine's own browser, and for nobody else. The only user of cpp-httplib.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple::cli {

struct Request {
  std::string_view method;
  std::string_view path;
  const std::multimap<std::string, std::string>& query;
  std::string_view body;
};

struct Response {
  int status = 200;
  std::string body = {};
  const char* type = "text/plain; charset=utf-8";
};

/// Listens on 127.0.0.1 until it is destroyed. A request that names another host, comes from another site's
/// page or is too large never reaches the handler.
class Server {
 public:
  /// Called on several threads at once.
  using Handler = std::function<Response(const Request&)>;

  explicit Server(Handler handler);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Gives the page's address. With `port` 0, the system chooses.
  Result<std::string> start(int port);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace maniple::cli
