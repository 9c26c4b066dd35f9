#include "grading/desk/desk.hpp"

#include "grading/desk/assets/assets.hpp"
#include "grading/desk/routes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

Routes all_routes() {
  Routes routes{{"GET ",
                 [](Shared&, const Request&) -> Reply {
                   return {.type = "text/html; charset=utf-8",
                           .body = std::string(page_html),
                           .is_page = true};
                 }},
                {"GET page.js",
                 [](Shared&, const Request&) -> Reply {
                   return {"text/javascript; charset=utf-8", std::string(page_script)};
                 }},
                {"GET page.css",
                 [](Shared&, const Request&) -> Reply {
                   return {"text/css; charset=utf-8", std::string(page_style)};
                 }},
                {"POST api/close", [](Shared& shared, const Request&) {
                   shared.options.on_close();
                   return json_reply({});
                 }}};
  for (Routes more : {marking_routes(), work_routes(), regrading_routes(), similar_routes()})
    routes.merge(more);
  return routes;
}

Reply dispatch(Shared& shared, const Request& request) {
  static const Routes routes = all_routes();
  const auto route = routes.find((request.is_post ? "POST " : "GET ") + request.path);
  if (route == routes.end()) throw Refusal(not_found, "The desk has no such page.");
  try {
    return route->second(shared, request);
  } catch (const json::exception&) {
    throw sim::InputError("The request is not one that the desk's page makes.");
  }
}

// Turns the student into the key that the page knows them by.
Shared& with_checked_options(Shared& shared) {
  Options& options = shared.options;
  shared.with_class([&](ClassView& view) {
    std::vector<std::string_view> ids = sim::names_of(view.outline().checks, &Outline::Check::id);
    ids.push_back(late_item);
    for (const std::string& id : options.checks) {
      if (std::ranges::count(ids, id) == 0)
        throw sim::InputError(sim::unknown_name("check", id, ids));
    }
    if (options.student.empty()) return;
    const Student* student = view.with_id(view.gradebook().id_of(options.student));
    options.student = student ? student->key : "";
  });
  return shared;
}

}  // namespace

json body_of(const Request& request) {
  constexpr int deepest = 16;
  // The server itself refuses only a request that gives its length first.
  if (request.body.size() > most_request_bytes) throw sim::InputError("The request is too large.");
  // Copying a value takes stack for each level of it.
  return json::parse(request.body, [](int depth, json::parse_event_t, const json&) {
    return depth <= deepest ? true : throw sim::InputError("The request is nested too deep.");
  });
}

Reply json_reply(const json& value) {
  return {"application/json", value.dump(-1, ' ', false, json::error_handler_t::replace)};
}

struct Desk::Open {
  explicit Open(Options options)
      : shared(std::move(options)),
        server(with_checked_options(shared).options.port,
               [this](const Request& request) { return dispatch(shared, request); }) {}

  Shared shared;
  HttpServer server;
};

Desk::Desk(Options options) : open_(std::make_unique<Open>(std::move(options))) {}

Desk::~Desk() = default;

std::string Desk::address() const {
  return open_->server.address();
}

}  // namespace grading::desk
