// Who may reach the desk, what a student's files can do there, and what --anonymous hides.
#include <fmt/core.h>
#include <httplib.h>

#include <filesystem>

#include "cli/tests/desk/desk_fixture.hpp"
#include "io/files.hpp"

namespace cli {
namespace {

TEST_F(Desk, OnlyItsOwnPageWithTheSecretIsAnswered) {
  grade();
  const ServedDesk desk(playgrade);
  EXPECT_THAT(desk.address, testing::MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/[0-9a-f]{32}/"));
  EXPECT_NE(ServedDesk(playgrade).secret, desk.secret);
  const int port = std::stoi(desk.origin.substr(desk.origin.rfind(':') + 1));
  EXPECT_THAT(playgrade.shell("cat /proc/net/tcp").out,
              HasSubstr(fmt::format("0100007F:{:04X} 00000000:0000 0A", port)));

  httplib::Client client(desk.origin);
  const auto status = [&](const std::string& path, const httplib::Headers& headers = {}) {
    return client.Get(path, headers)->status;
  };
  const std::string path = desk.secret + "api/class";
  EXPECT_EQ(status(path), 200);
  EXPECT_EQ(status(path, {{"Host", "localhost:9"}, {"Origin", "http://localhost:9"}}), 200);
  for (const std::string& other :
       {std::string("/"), std::string("/page.js"), std::string("/api/class"),
        '/' + std::string(32, '0') + "/api/class"}) {
    EXPECT_EQ(status(other), 403) << other;
  }
  EXPECT_EQ(status(path, {{"Host", "localhost.example"}}), 403);
  EXPECT_EQ(status(path, {{"Origin", "http://127.0.0.1:9"}}), 403);
  EXPECT_EQ(status(path, {{"Origin", "null"}}), 403);
  EXPECT_EQ(status(path, {{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Dest", "image"}}), 403);
  EXPECT_EQ(
      client
          .Post(desk.secret + "api/close", {{"Origin", "http://other.example"}}, "{}", "text/plain")
          ->status,
      403);
  for (const char* body : {"", "[]", R"({"changes": [{"key": 1}]})"}) {
    EXPECT_EQ(client.Post(desk.secret + "api/marks", body, "application/json")->status, 400);
  }
}

TEST_F(Desk, ARequestPastALimitIsRefused) {
  grade();
  const ServedDesk desk(playgrade);
  httplib::Client client(desk.origin);
  const auto post = [&](const std::string& points) {
    const std::string start = R"({"changes": [{"key": "ann", "item": "style", "mark": )";
    return client
        .Post(desk.secret + "api/marks", start + R"({"passes": true, "points": )" + points + "}}]}",
              "application/json")
        .value();
  };
  EXPECT_EQ(post(std::string(1'000'000, '[') + std::string(1'000'000, ']')).body,
            "The request is nested too deep.");
  EXPECT_EQ(post(std::string(4 << 20, ' ') + '1').status, 413);
  // Neither has sent its body, so an answer shows that the desk did not wait for it.
  for (const auto& header :
       {std::pair("Transfer-Encoding", "chunked"), std::pair("Content-Encoding", "gzip")}) {
    const httplib::Headers headers{{header.first, header.second}, {"Content-Length", "1000"}};
    EXPECT_EQ(client.Post(desk.secret + "api/marks", headers, "", "text/plain")->status, 411);
  }
}

TEST_F(Desk, NoPathLeavesAStudentsFolder) {
  namespace fs = std::filesystem;
  fs::create_symlink(folder / "r.toml", folder / "in/ann/link.c");
  folder.write("in/ann/later.c", "int later;");
  grade();
  const ServedDesk desk(playgrade);
  httplib::Client client(desk.origin);
  const auto get = [&](const std::string& file, const httplib::Headers& headers = {}) {
    return client.Get(desk.secret + "api/file?student=ann&file=" + file, headers).value();
  };
  EXPECT_EQ(get("later.c").body, "int later;");
  EXPECT_EQ(get("later.c", {{"Range", "bytes=4-8"}}).body, "later");
  fs::remove(folder / "in/ann/later.c");
  fs::create_symlink(folder / "r.toml", folder / "in/ann/later.c");
  for (const std::string& file : {folder / "r.toml", std::string("../bo/main.c"),
                                  std::string("link.c"), std::string("later.c")}) {
    EXPECT_EQ(get(file).status, 404) << file;
  }
}

TEST_F(Desk, NothingOfAStudentsRunsInThePage) {
  const std::string script = "<script>document.title = 'ran'</script>";
  const std::string tag = "<img src=x onerror=\"document.title='ran'\">";
  folder.write("in/ann/" + tag + ".c", script + tag);
  folder.write("in/ann/page.html", script);
  folder.write("in/ann/logo.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>" + script + "</svg>");
  folder.write("in/ann/report.md",
               "# Design\n" + script + "\n\n" + tag +
                   "\n\n[a](javascript:alert(1)) ![logo](./logo.svg) <iframe src=x></iframe>");
  folder.write("in/" + tag + "/run.txt", tag);
  grade();
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address + "#check=report&student=ann");
  page.wait_until("document.querySelector('.prose img')?.naturalWidth === 9");
  EXPECT_EQ(page.text(".prose h1"), "Design");
  EXPECT_EQ(page.evaluate("[...document.querySelectorAll('.prose *')].map(one => one.localName + "
                          "one.getAttributeNames()).join(' ')"),
            "h1 spanclass p imgclass,src,alt");
  EXPECT_THAT(page.text(".students"), HasSubstr(tag));
  page.type("/onerror\n");
  page.wait_for(".code", script + tag);
  EXPECT_EQ(page.title(), "report: ann, 9 left");
  for (const std::string& url : page.requests) {
    EXPECT_THAT(url,
                testing::AnyOf(testing::StartsWith(desk.address), testing::StartsWith("data:")));
    EXPECT_THAT(url, Not(testing::EndsWith("/x")));
  }
  page.open(desk.address + "api/file?student=ann&file=logo.svg");
  EXPECT_EQ(page.evaluate("document.title + ' ' + origin"), " null");
}

TEST_F(Desk, AnonymousSendsNoNameAndMarksTheRightStudent) {
  std::filesystem::remove_all(folder / "in");
  folder.write("in/zq4417/run.txt", "rRR");
  folder.write("in/zq4417/XimenaQuill.c", "// Ximena QUILL, zq4417, xq@example.edu\nint quills;\n");
  folder.write("in/stranger/run.txt", "r");
  folder.write("roster.csv", "id,name,email\nzq4417,Ximena Quill,xq@example.edu\n");
  grade("--roster roster.csv");
  const ServedDesk desk(playgrade, {"--anonymous", "--student", "zq4417", "--by", "kim"});
  DeskPage page(desk.address);
  page.wait_for(".code", "int quills;");
  page.type(";Good\npw");
  page.wait_for("#sheet", "not-on-roster");
  EXPECT_EQ(mark("zq4417", "style"), "pass by kim: ");
  EXPECT_EQ(result("zq4417").line_comments.at(0).file, "XimenaQuill.c");

  httplib::Client client(desk.origin);
  std::string sent;
  for (const std::string& url : page.requests) {
    if (url.find("/api/") != std::string::npos)
      sent += url + client.Get(url.substr(desk.origin.size()))->body;
  }
  EXPECT_THAT(sent, HasSubstr("int quills;"));
  for (const char* name : {"zq4417", "Ximena", "Quill", "QUILL", "xq@", "stranger"}) {
    EXPECT_THAT(sent, Not(HasSubstr(name)));
  }
}

}  // namespace
}  // namespace cli
