#include "cli/tests/browser.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "io/program.hpp"

namespace cli {

using io::checked;
using nlohmann::json;

Browser::Browser() {
  auto [ours, theirs] = io::open_socket_pair(SOCK_STREAM);
  socket_ = std::move(ours);
  // As root it does not start with its sandbox.
  const std::string script = fmt::format(
      "HOME='{0}' exec chromium --headless --disable-gpu --disable-quic --no-first-run "
      "--disable-background-networking --disable-component-update --disable-sync "
      "--remote-debugging-pipe --user-data-dir='{0}' {1} 3<&0 4<&0 </dev/null >'{0}/log' 2>&1",
      profile_.path(), geteuid() == 0 ? "--no-sandbox" : "");
  process_ = io::start_program({.words = {"/bin/sh", "-c", script},
                                .streams = {theirs.get(), -1, -1},
                                .signal_if_orphaned = SIGTERM});
}

Browser::~Browser() {
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

json Browser::receive() {
  constexpr int patience_ms = 120'000;
  while (unread_.find('\0') == std::string::npos) {
    std::array<char, 1 << 14> buffer{};
    pollfd waiting{socket_.get(), POLLIN, 0};
    const ssize_t count =
        poll(&waiting, 1, patience_ms) == 1 ? read(socket_.get(), buffer.data(), buffer.size()) : 0;
    if (count <= 0) throw std::runtime_error("Chromium is silent\n" + profile_.read("log"));
    unread_.append(buffer.data(), count);
  }
  const std::size_t end = unread_.find('\0');
  json message = json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);

  const std::string event = message.value("method", "");
  if (event == "Page.loadEventFired") has_loaded_ = true;
  if (event == "Network.requestWillBeSent") requests.push_back(message["params"]["request"]["url"]);
  if (event == "Log.entryAdded" || event == "Runtime.exceptionThrown" ||
      event == "Runtime.consoleAPICalled") {
    complaints.push_back(message["params"].dump());
  }
  return message;
}

json Browser::call(const std::string& method, const json& parameters) {
  json request{{"id", 1}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  const std::string bytes = request.dump() + '\0';
  checked(send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), "talk to Chromium");
  json answer;
  while (!answer.contains("id")) answer = receive();
  if (answer.contains("error")) throw std::runtime_error(method + ": " + answer.dump());
  return answer["result"];
}

void Browser::open(const std::string& url) {
  if (session_.empty()) {
    const json tab = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget",
                    {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
    for (const std::string domain : {"Log", "Network", "Page", "Runtime"}) {
      call(domain + ".enable", json::object());
    }
  }
  has_loaded_ = false;
  const json answer = call("Page.navigate", {{"url", url}});
  if (answer.contains("errorText")) throw std::runtime_error(url + ": " + answer.dump());
  while (!has_loaded_) receive();
}

std::string Browser::evaluate(const std::string& expression) {
  const json answer =
      call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}});
  if (answer.contains("exceptionDetails")) throw std::runtime_error(answer.dump());
  return answer["result"]["value"];
}

}  // namespace cli
