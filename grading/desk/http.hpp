#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

// The desk's one way in. What reaches a handler came to a loopback address, with the secret, and
// not from another site's page.
namespace grading::desk {

constexpr std::size_t most_request_bytes = 4 << 20;

struct Request {
  bool is_post = false;
  std::string path;  // After the secret: "api/class".
  std::map<std::string, std::string> query;
  std::string body;

  std::string operator[](const std::string& name) const;  // Empty if it was not given.
};

struct Reply {
  std::string type;
  std::string body;
  std::string file;      // If not empty, this file is sent in place of `body`.
  bool is_page = false;  // Anything else can run no script, even if it is opened by itself.
  int status = 200;
};

// A handler throws these, or InputError for 400.
struct Refusal : std::runtime_error {
  Refusal(int code, const std::string& why) : std::runtime_error(why), status(code) {}
  int status;
};
constexpr int not_found = 404;
constexpr int conflict = 409;

// 128 random bits, in hex.
std::string random_name();

class HttpServer {
 public:
  using Handler = std::function<Reply(const Request&)>;

  // Answers on threads of its own until it is destroyed. Port 0 is any that is free. Throws
  // InputError if the port is taken.
  HttpServer(int port, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  std::string address() const;  // With the secret.

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace grading::desk
