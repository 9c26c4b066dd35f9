#include "grading/hosts/protocol/protocol_program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/error.hpp"
#include "sim/core/input_log.hpp"

namespace grading::protocol {
namespace {

constexpr std::size_t most_processes = 3;
constexpr std::size_t most_debug_bytes = 4 << 20;  // Before one message.
// The sandbox's limits are for one reply and for one process, so neither is given more work than
// this, however many runs came before.
constexpr std::int64_t longest_step_ms = 5'000;
constexpr int most_requests_before_reuse = 5'000;

template <class Read>
auto reading(Read read) {
  try {
    return read();
  } catch (const sim::InputError& error) {
    throw Fault::unsure(fmt::format("The program broke the protocol: {}.", error.what()));
  }
}

}  // namespace

class ProtocolProgram::Connection {
 public:
  explicit Connection(const Launcher& launch) : channel_(launch()) {
    greeting = reading([&] { return read_greeting(next_message()); });
  }

  const sim::Observation& start(const sim::GameInfo& game, const sim::Setup& setup) {
    shown_ = {};
    return ask(start_line(game, setup), 0);
  }

  const sim::Observation& advance(const sim::GameInfo& game, sim::Input input, sim::Tick ticks) {
    while (ticks > 0) {
      const sim::Tick part = std::min(ticks, game.ticks_in(longest_step_ms));
      ask(step_line(game, {input, part}), shown_.tick + part);
      input = {.keys = input.keys};
      ticks -= part;
    }
    return shown_;
  }

  const sim::Observation& shown() const { return shown_; }

  bool can_start() const {
    return requests_ == 0 ||
           (greeting.reusable && requests_ < most_requests_before_reuse && ticket.expired());
  }

  Greeting greeting;
  // Held by the subjects that stand where the process does.
  std::weak_ptr<void> ticket;

 private:
  std::string next_message() {
    for (std::size_t skipped = 0; skipped <= most_debug_bytes;) {
      const std::string line = channel_->receive();
      if (const auto message = message_in(line)) return std::string(*message);
      skipped += line.size() + 1;
    }
    throw Fault{Fault::Kind::breakdown, "flood",
                fmt::format("The program flooded its output: over {} MiB without an answer.",
                            most_debug_bytes >> 20)};
  }

  const sim::Observation& ask(std::string_view request, sim::Tick tick) {
    ++requests_;
    channel_->send(request);
    shown_ = reading([&] {
      sim::Observation reply = read_reply(next_message(), shown_);
      if (reply.tick == tick) return reply;
      throw sim::InputError(fmt::format("\"tick\" is {}, and should be {}", reply.tick, tick));
    });
    return shown_;
  }

  std::unique_ptr<Channel> channel_;
  sim::Observation shown_;
  int requests_ = 0;
};

class ProtocolProgram::Run final : public Subject {
 public:
  Run(const ProtocolProgram& program, const sim::Setup& setup)
      : program_(program), setup_(std::make_shared<const sim::Setup>(setup)) {
    guarded([&] { now_ = begin()->shown(); });
  }

  void advance(const sim::Input& input, sim::Tick ticks) override {
    if (ticks <= 0) return;
    if (!fault_) guarded([&] { now_ = resume()->advance(program_.game_, input, ticks); });
    inputs_.append(input, ticks);
    now_.tick = inputs_.length();
  }

  Reading read() override { return {now_, {}, fault_}; }
  std::unique_ptr<Subject> fork() const override { return std::make_unique<Run>(*this); }

 private:
  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (Fault& fault) {
      std::erase(program_.connections_, connection_.lock());
      fault_ = std::move(fault);
    }
  }

  std::shared_ptr<Connection> begin() {
    connection_.reset();
    std::shared_ptr<Connection> connection = program_.connect();
    claim(connection);
    connection->start(program_.game_, *setup_);
    return connection;
  }

  // Gives a process that stands where this subject does, and that no fork of it can now use.
  std::shared_ptr<Connection> resume() {
    std::shared_ptr<Connection> connection = connection_.lock();
    if (connection && connection->ticket.lock() == ticket_) {
      claim(connection);
      return connection;
    }
    connection = begin();
    inputs_.play(0, inputs_.length(), [&](const sim::Input& input, sim::Tick ticks) {
      connection->advance(program_.game_, input, ticks);
    });
    if (connection->shown() == now_) return connection;
    throw Fault::unrepeatable(" Take all chance from the seed, and all time from the ticks.");
  }

  void claim(const std::shared_ptr<Connection>& connection) {
    connection_ = connection;
    connection->ticket = ticket_ = std::make_shared<char>();
    const auto place = std::ranges::find(program_.connections_, connection);
    std::rotate(place, place + 1, program_.connections_.end());
  }

  const ProtocolProgram& program_;
  std::shared_ptr<const sim::Setup> setup_;
  sim::InputLog inputs_;
  sim::Observation now_;
  std::optional<Fault> fault_;
  std::weak_ptr<Connection> connection_;
  std::shared_ptr<void> ticket_;
};

ProtocolProgram::ProtocolProgram(const sim::GameInfo& game, Launcher launch)
    : game_(game), launch_(std::move(launch)) {
  greeting_ = connect()->greeting;
}

ProtocolProgram::~ProtocolProgram() = default;

std::unique_ptr<Subject> ProtocolProgram::start(const sim::Setup& setup) const {
  return std::make_unique<Run>(*this, setup);
}

bool ProtocolProgram::takes(std::string_view name) const {
  return std::ranges::find(greeting_.takes, name) != greeting_.takes.end();
}

std::shared_ptr<ProtocolProgram::Connection> ProtocolProgram::connect() const {
  for (const std::shared_ptr<Connection>& connection : connections_) {
    if (connection->can_start()) return connection;
  }
  std::erase_if(connections_, [](const auto& connection) { return connection->ticket.expired(); });
  if (connections_.size() == most_processes) connections_.erase(connections_.begin());
  return connections_.emplace_back(std::make_shared<Connection>(launch_));
}

}  // namespace grading::protocol
