#include "grading/desk/http.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <sys/random.h>

#include <filesystem>
#include <regex>
#include <thread>

#include "io/descriptor.hpp"
#include "sim/core/error.hpp"

namespace grading::desk {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr const char* plain_type = "text/plain; charset=utf-8";
// A connection keeps its thread while it is open, and each browser opens six.
constexpr std::size_t most_connections = 96;

constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";
constexpr const char* inert_policy = "sandbox; default-src 'none'; frame-ancestors 'none'";

// The comparison takes as long whichever letter differs, so its time gives nothing away.
bool starts_with_secret(std::string_view path, std::string_view prefix) {
  if (path.size() < prefix.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < prefix.size(); ++i) difference |= path[i] ^ prefix[i];
  return difference == 0;
}

bool is_from_own_page(const httplib::Request& request) {
  // Any port, as a tunnel's near end may have another.
  static const std::regex own_host(R"((127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?)");
  const std::string host = request.get_header_value("Host");
  if (!std::regex_match(host, own_host)) return false;
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return false;
  }
  // A link to the desk may be followed from anywhere, such as a chat.
  return !request.get_header_value("Sec-Fetch-Site").ends_with("-site") ||
         request.get_header_value("Sec-Fetch-Dest") == "document";
}

// Through a provider, because the library would compress a body at Brotli's slowest setting.
void send_bytes(std::string bytes, const std::string& type, httplib::Response& response) {
  if (bytes.empty()) return response.set_content("", type);
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  response.set_content_provider(
      kept->size(), type, [kept](std::size_t at, std::size_t count, httplib::DataSink& sink) {
        return at < kept->size() && sink.write(&(*kept)[at], std::min(count, kept->size() - at));
      });
}

void send_file(const Reply& reply, httplib::Response& response) {
  const auto file = std::make_shared<io::Descriptor>(
      io::checked(open(reply.file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "read the file"));
  const std::size_t size = std::filesystem::file_size(reply.file);
  if (size == 0) return response.set_content("", reply.type);
  response.set_header("Accept-Ranges", "bytes");
  response.set_content_provider(
      size, reply.type, [file](std::size_t at, std::size_t count, httplib::DataSink& sink) {
        std::vector<char> part(std::min<std::size_t>(count, 1 << 18));
        const ssize_t got = pread(file->get(), part.data(), part.size(), static_cast<off_t>(at));
        return got > 0 && sink.write(part.data(), got);
      });
}

void send_reply(Reply reply, httplib::Response& response) {
  if (reply.file.empty()) {
    send_bytes(std::move(reply.body), reply.type, response);
  } else {
    send_file(reply, response);
  }
  // Left alone, it becomes 200, or 206 for a range.
  if (reply.status != 200) response.status = reply.status;
  response.set_header("Content-Security-Policy", reply.is_page ? page_policy : inert_policy);
}

void send_error(int status, const std::string& why, httplib::Response& response) {
  send_reply({.type = plain_type, .body = why, .status = status}, response);
}

// The library holds a body to the limit only by its Content-Length. It would read a chunked one
// whole, and unpack a compressed one to any size. A browser sends neither.
auto refuse_unmeasured_body(const httplib::Request& request, httplib::Response& response) {
  if (!request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
      (request.method == "GET" || request.method == "HEAD" ||
       request.has_header("Content-Length"))) {
    return httplib::Server::HandlerResponse::Unhandled;
  }
  send_error(411, "Send the request uncompressed, with a Content-Length.", response);
  return httplib::Server::HandlerResponse::Handled;
}

}  // namespace

std::string Request::operator[](const std::string& name) const {
  const auto found = query.find(name);
  return found == query.end() ? "" : found->second;
}

std::string random_name() {
  std::array<std::uint64_t, 2> bits{};
  io::checked(getrandom(bits.data(), sizeof bits, 0), "make a secret");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

struct HttpServer::Running {
  void answer(const httplib::Request& request, httplib::Response& response) const {
    if (!is_from_own_page(request) || !starts_with_secret(request.path, prefix)) {
      return send_error(403, "Open the whole address that playgrade review printed.", response);
    }
    try {
      send_reply(handler({request.method == "POST",
                          request.path.substr(prefix.size()),
                          {request.params.begin(), request.params.end()},
                          request.body}),
                 response);
    } catch (const Refusal& refusal) {
      send_error(refusal.status, refusal.what(), response);
    } catch (const sim::InputError& error) {
      send_error(400, error.what(), response);
    } catch (const std::exception& error) {
      send_error(500, error.what(), response);
    }
  }

  Handler handler;
  std::string prefix = '/' + random_name() + '/';
  int port = 0;
  httplib::Server server;
  std::thread listener;
};

HttpServer::HttpServer(int port, Handler handler) : running_(std::make_unique<Running>()) {
  running_->handler = std::move(handler);
  httplib::Server& server = running_->server;
  server.new_task_queue = [] { return new httplib::ThreadPool(most_connections); };
  // The library's own options would let a second server share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true)
      .set_keep_alive_timeout(1)
      .set_keep_alive_max_count(1000)
      .set_payload_max_length(most_request_bytes)
      .set_pre_routing_handler(refuse_unmeasured_body)
      .set_default_headers({{"Cache-Control", "no-store"},
                            {"Cross-Origin-Opener-Policy", "same-origin"},
                            {"Cross-Origin-Resource-Policy", "same-origin"},
                            {"Referrer-Policy", "same-origin"},
                            {"X-Content-Type-Options", "nosniff"}});
  const auto answer = [this](const auto& request, auto& response) {
    running_->answer(request, response);
  };
  server.Get(".*", answer).Post(".*", httplib::Server::Handler(answer));

  running_->port = port == 0 ? server.bind_to_any_port(loopback) : port;
  if (running_->port < 0 || (port != 0 && !server.bind_to_port(loopback, port))) {
    throw sim::InputError(
        fmt::format("cannot listen on port {}; choose another with --port", port));
  }
  running_->listener = std::thread([&server] { server.listen_after_bind(); });
  // Until then it would not hear stop().
  while (!server.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

HttpServer::~HttpServer() {
  running_->server.stop();
  running_->listener.join();
}

std::string HttpServer::address() const {
  return fmt::format("http://{}:{}{}", loopback, running_->port, running_->prefix);
}

}  // namespace grading::desk
