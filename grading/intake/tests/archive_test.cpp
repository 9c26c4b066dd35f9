#include "grading/intake/archive.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/intake/tests/class_fixture.hpp"
#include "io/charset.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

// libarchive cannot write one. The file is stored, and made on Windows.
std::string rar_of(const std::string& name, const std::string& bytes) {
  const auto block = [](char type, int flags, const std::string& fields) {
    const std::string body =
        type + little_endian(flags, 2) + little_endian(fields.size() + 7, 2) + fields;
    return little_endian(crc32(body), 2) + body;
  };
  const std::string size = little_endian(bytes.size(), 4);
  return std::string("Rar!\x1A\7\0", 7) + block(0x73, 0, std::string(6, '\0')) +
         block(0x74, 0x8000,
               size + size + '\2' + little_endian(crc32(bytes), 4) + little_endian(0, 4) + "\x14" +
                   '0' + little_endian(name.size(), 2) + little_endian(0x20, 4) + name) +
         bytes + block(0x7B, 0x4000, "");
}

// The zip's headers claim this size for its one file.
std::string claiming(std::string zip, std::uint32_t size) {
  zip.replace(22, 4, little_endian(size, 4));
  zip.replace(zip.rfind("PK\1\2") + 24, 4, little_endian(size, 4));
  return zip;
}

class Unpacking : public TakingIn {
 protected:
  // A classmate's archive is unpacked all the same, and nothing is left of the refused one.
  std::string refusal_of(const std::string& name, const std::string& bytes) {
    fs::remove_all(folder / "in");
    folder.write("in/" + name, bytes);
    folder.write("in/b.zip", packed({{"run.txt", "b"}}));
    take("in");
    EXPECT_THAT(files("b"), ElementsAre("run.txt=b"));
    EXPECT_THAT(of("a").paths, IsEmpty());
    EXPECT_FALSE(folder.has("out/unpacked/a"));
    return of("a").refusal;
  }

  std::vector<std::string> unpacked(const std::string& name, const std::string& bytes) {
    fs::remove_all(folder / "in");
    folder.write("in/" + name, bytes);
    take("in");
    EXPECT_EQ(of("a").refusal, "");
    return files("a");
  }
};

TEST_F(Unpacking, EveryFormatGivesTheSameFiles) {
  for (const char* extension : {".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".7z"}) {
    EXPECT_THAT(
        unpacked(std::string("a") + extension, packed({{"p/x.c", "1"}, {"p/y.c", ""}}, extension)),
        ElementsAre("a/p/x.c=1", "a/p/y.c="))
        << extension;
  }
  EXPECT_THAT(unpacked("a.rar", rar_of("p\\x.c", "1")), ElementsAre("a/p/x.c=1"));
  EXPECT_THAT(unpacked("a.ZIP", rar_of("p\\x.c", "1")), ElementsAre("a/p/x.c=1"));
  EXPECT_THAT(unpacked("a.zip", packed({{"p/x.c", "1"}}, ".zip", "zip:zip64")),
              ElementsAre("a/p/x.c=1"));
}

TEST_F(Unpacking, AZipInsideTheZipOrFoldersDeepIsFound) {
  const std::string inner = packed({{"one/two/three/firmware.elf", "1"}}, ".tar.gz");
  EXPECT_THAT(unpacked("a.zip", packed({{"lab/final.zip", packed({{"x.tgz", inner}})}})),
              ElementsAre("a/lab/final.zip/x.tgz/one/two/three/firmware.elf=1"));
  EXPECT_THAT(unpacked("a/deep/x.tgz", inner),
              ElementsAre("a/deep/x.tgz/one/two/three/firmware.elf=1"));
}

TEST_F(Unpacking, AProjectsOwnArchivesStayPacked) {
  EXPECT_THAT(unpacked("a.zip", packed({{"p/Makefile", ""}, {"p/data/art.zip", "broken"}})),
              ElementsAre("a/p/Makefile=", "a/p/data/art.zip=broken"));
}

TEST_F(Unpacking, MacCopiesAndVersionControlAreNotSources) {
  unpacked("a.zip", packed({{"p/x.c", "1"},
                            {"p/.qmake.conf", ""},
                            {"__MACOSX/p/._x.c", "2"},
                            {"p/._x.c", "2"},
                            {"p/.git/HEAD", "/etc", symbolic_link}}));
  EXPECT_THAT(files("a"), ElementsAre("a/p/x.c=1"));
  EXPECT_TRUE(folder.has("out/unpacked/a/p/.qmake.conf"));
  EXPECT_FALSE(folder.has("out/unpacked/a/p/._x.c") || folder.has("out/unpacked/a/__MACOSX"));
}

TEST_F(Unpacking, NamesInAnyCharsetComeOutAsUtf8) {
  // The second byte is a backslash's in the GBK for 誠 and 診, and the Big5 for 功 and 許. The GBK
  // for 目录 is valid UTF-8.
  const std::vector<std::pair<std::string, std::string>> names{
      {"GBK", "作业/推箱子.c"}, {"GBK", "p/誠.c"},           {"GBK", "診断/x.c"},
      {"GBK", "目录/源码.c"},   {"BIG5", "作業/功能.c"},     {"BIG5", "許/程式.c"},
      {"UTF-8", "作业/é.c"},    {"CP850", "Übung/Lösung.c"}, {"CP850", "p/café.c"}};
  for (const auto& [charset, name] : names) {
    const std::string bytes = io::converted(name, "UTF-8", charset).value_or("");
    for (const std::string extension : {".zip", ".tar"}) {
      EXPECT_THAT(unpacked("a" + extension, packed({{bytes, "1"}}, extension)),
                  ElementsAre("a/" + name + "=1"))
          << charset << extension;
    }
  }
  const std::string folder_name = io::converted("目录", "UTF-8", "GBK").value_or("");
  EXPECT_THAT(
      unpacked("a.zip", packed({{folder_name + "/x.c", ""}, {folder_name + "\\\xD5\\.c", ""}})),
      ElementsAre("a/目录/x.c=", "a/目录/誠.c="));
}

TEST_F(Unpacking, LinksInsideBecomeCopiesAndScriptsStayExecutable) {
  EXPECT_THAT(unpacked("a.tar", packed({{"p/x", "1", AE_IFREG | 04755},
                                        {"p/soft", "../p/x", symbolic_link},
                                        {"p/hard", "p/x", hard_link},
                                        {"p/loop", "loop", symbolic_link},
                                        {"p/pipe", "", AE_IFIFO | 0644}},
                                       ".tar")),
              ElementsAre("a/p/hard=1", "a/p/soft=1", "a/p/x=1"));
  const fs::perms mode = fs::status(folder / "out/unpacked/a/p/x").permissions();
  EXPECT_EQ(mode & (fs::perms::owner_exec | fs::perms::set_uid), fs::perms::owner_exec);
}

TEST_F(Unpacking, ClimbingOutIsRefused) {
  for (const std::string& name :
       std::vector<std::string>{"../b/run.txt", "p/../../x", "..\\x", folder / "x", "C:\\x"}) {
    EXPECT_THAT(refusal_of("a.zip", packed({{"ok", ""}, {name, "a"}})),
                HasSubstr("a.zip climbs out of its folder"));
  }
  EXPECT_FALSE(folder.has("x") || folder.has("out/unpacked/x"));
}

TEST_F(Unpacking, ALinkThatLeadsOutIsNeverFollowed) {
  for (const Packed& link :
       {Packed{"l", folder.path(), symbolic_link}, Packed{"p/l", "../../b/run.txt", symbolic_link},
        Packed{"l", "../b/run.txt", hard_link}, Packed{"l", "..", symbolic_link}}) {
    EXPECT_THAT(unpacked("a.tar", packed({link, {"l/x", "a"}}, ".tar")), ElementsAre("a/l/x=a"));
  }
  EXPECT_FALSE(folder.has("x") || folder.has("out/unpacked/x"));
}

TEST_F(Unpacking, EncryptionIsRefused) {
  for (const char* option : {"zip:encryption=zipcrypt", "zip:encryption=aes256"}) {
    EXPECT_EQ(refusal_of("a.zip", packed({{"x", "1"}}, ".zip", option)),
              "Not unpacked: a.zip is encrypted.");
  }
}

TEST_F(Unpacking, AnArchiveThatIsCutAnywhereIsRefused) {
  const std::vector<Packed> both{{"x.zip", packed({{"y", "1"}})}, {"z", std::string(300, 'z')}};
  const std::vector<std::pair<std::string, std::string>> archives{
      {"a.zip", packed(both, ".zip", "zip:compression=store")},
      {"a.7z", packed(both, ".7z")},
      {"a.tar.xz", packed(both, ".tar.xz")}};
  for (const auto& [name, bytes] : archives) {
    for (std::size_t size = 0; size + 40 < bytes.size(); size += 29) {
      EXPECT_THAT(refusal_of(name, bytes.substr(0, size)), HasSubstr(name + " is ")) << size;
    }
  }
  for (const int size : {600, 1024, 1100, 2048}) {
    EXPECT_THAT(refusal_of("a.tar", packed(both, ".tar").substr(0, size)), HasSubstr("cut short"));
  }
  std::string flipped = archives[0].second;
  flipped[flipped.find("zzzz") + 100] = 'y';
  EXPECT_THAT(refusal_of("a.zip", flipped), HasSubstr("damaged"));
}

TEST_F(Unpacking, TheLimitsAreKept) {
  EXPECT_THAT(refusal_of("a.zip", claiming(packed({{"x", "1"}}), (512 << 20) + 1)),
              HasSubstr("limit of 512 MiB"));
  std::vector<Packed> many;
  for (int i = 0; i <= 10'000; ++i) many.push_back({std::to_string(i)});
  EXPECT_THAT(refusal_of("a.tar", packed(many, ".tar")), HasSubstr("limit of 10000 files"));
  std::string nest = packed({{"x", "1"}});
  for (int depth = 2; depth <= 4; ++depth) nest = packed({{"n.zip", nest}});
  EXPECT_THAT(unpacked("a.zip", nest), ElementsAre("a/n.zip/n.zip/n.zip/x=1"));
  EXPECT_THAT(refusal_of("a.zip", packed({{"n.zip", nest}})), HasSubstr("limit of 4 archives"));
  EXPECT_THAT(refusal_of("a.zip", packed({{"x", ""}, {"x/y", ""}})), HasSubstr("both a file"));
}

TEST_F(Unpacking, AFileThatHidesItsSizeIsStoppedAtTheLimit) {
  const std::string zip = claiming(packed({{"x", std::string(1 << 20, 'x')}}), 1);
  Allowance allowance{.bytes = 100'000};
  EXPECT_THROW(unpack(folder.write("a.zip", zip), folder / "a", allowance), sim::InputError);
  EXPECT_LE(fs::file_size(folder / "a/x"), 100'000);
}

TEST_F(Unpacking, WhatIsUnpackedIsUsedAgainUntilItOrItsSourceChanges) {
  unpacked("a.zip", packed({{"p/x", "1"}}));
  const std::string fingerprint = fingerprint_of(of("a"));
  const auto long_ago = fs::last_write_time(folder / "in") - std::chrono::hours(99);
  fs::last_write_time(folder / "out/unpacked/a/p", long_ago);
  take("in");
  EXPECT_EQ(fs::last_write_time(folder / "out/unpacked/a/p"), long_ago);

  fs::remove(folder / "out/unpacked/a/p/x");
  take("in");
  EXPECT_THAT(files("a"), ElementsAre("a/p/x=1"));

  unpacked("a.tar", packed({{"p/x", "1"}}, ".tar"));
  EXPECT_EQ(fingerprint_of(of("a")), fingerprint);
  EXPECT_EQ(fingerprint_of(take_in_submission(folder / "in/a.tar", folder / "other")), fingerprint);
  folder.write("in/a.tar", packed({{"p/x", "2"}}, ".tar"));
  take("in");
  EXPECT_THAT(files("a"), ElementsAre("a/p/x=2"));
  EXPECT_NE(fingerprint_of(of("a")), fingerprint);

  fs::rename(folder / "in/a.tar", folder / "in/b.tar");
  take("in");
  EXPECT_FALSE(folder.has("out/unpacked/a"));
}

TEST_F(Unpacking, APathTooLongForTheMachineCostsOnlyItsOwner) {
  std::string deep;
  for (const int size : {230, 230, 230, 250}) deep += std::string(size, 'd') + '/';
  deep.pop_back();
  std::string nest = packed({{deep + ".c", "1"}});
  const std::string inner = deep + ".zip";
  for (int depth = 2; depth <= 4; ++depth) nest = packed({{inner, nest}});
  folder.write("in/a.zip", nest);
  folder.write("in/b.txt", "");
  take("in");
  EXPECT_THAT(of("a").refusal, HasSubstr("too long"));
  EXPECT_EQ(of("b").refusal, "");
}

TEST_F(Unpacking, AShardUnpacksOnlyItsOwnAndNothingChangesUnderARunningBatch) {
  for (const char* name : {"in/a.zip", "in/b.zip"}) folder.write(name, packed({{"x", "1"}}));
  take("in", {.is_wanted = [](std::size_t place) { return place == 1; }});
  EXPECT_THAT(ids(), ElementsAre("a", "b"));
  EXPECT_TRUE(folder.has("out/unpacked/b"));
  const io::Descriptor running = claim_results(folder / "out");
  EXPECT_THAT(error_of("in"), HasSubstr("another grade"));
  EXPECT_FALSE(folder.has("out/unpacked/a"));
}

TEST_F(Unpacking, APersonsOwnFilesAreNeverReplaced) {
  folder.write("in/a.zip", packed({{"x", "1"}}));
  folder.write("out/unpacked/a/mine", "kept");
  EXPECT_THAT(error_of("in"), HasSubstr("would be overwritten"));
  EXPECT_THAT(error_of("out/unpacked"), HasSubstr("would be replaced"));
  EXPECT_EQ(folder.read("out/unpacked/a/mine"), "kept");
}

}  // namespace
}  // namespace grading
