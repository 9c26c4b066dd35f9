#include "viewer/draw/fonts.hpp"

#include <array>
#include <filesystem>
#include <string>

#include "viewer/draw/cache.hpp"
#include "viewer/draw/freetype.hpp"
#include "viewer/draw/shapes.hpp"
#include FT_ADVANCES_H

namespace viewer {
namespace {

constexpr std::array<std::string_view, 4> file_names{"DejaVuSans.ttf", "DejaVuSans-Bold.ttf",
                                                     "DejaVuSansMono.ttf", "wqy-microhei.ttc"};

std::array<std::string, file_names.size()> find_font_files() {
  namespace fs = std::filesystem;
  std::array<std::string, file_names.size()> paths;
  for (const char* folder : {"/usr/local/share/fonts", "/usr/share/fonts"}) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      const auto name = std::ranges::find(file_names, entry->path().filename().native());
      if (name != file_names.end()) paths[name - file_names.begin()] = entry->path();
    }
  }
  return paths;
}

// Empty if it is not installed.
const std::string& font_file(Font font) {
  static const auto paths = find_font_files();
  return paths[static_cast<std::size_t>(font)];
}

// Null only for a Chinese font that is not installed.
FT_Face face_of(Font font) {
  static std::array<FT_Face, file_names.size()> faces{};
  const auto index = static_cast<std::size_t>(font);
  if (faces[index] == nullptr && !font_file(font).empty()) {
    FT_New_Face(freetype(), font_file(font).c_str(), 0, &faces[index]);
  }
  if (faces[index] == nullptr && font != Font::chinese) {
    throw std::runtime_error("the font " + std::string(file_names[index]) +
                             " is missing; install fonts-dejavu-core");
  }
  return faces[index];
}

// The face that has the character, or else the font's own mark for a missing one.
std::pair<FT_Face, FT_UInt> locate(Font font, char32_t code) {
  for (const Font candidate : {font, Font::regular, Font::chinese}) {
    FT_Face face = face_of(candidate);
    if (const FT_UInt index = face ? FT_Get_Char_Index(face, code) : 0) return {face, index};
  }
  return {face_of(font), 0};
}

Glyph render(Font font, char32_t code, float pixels, float angle) {
  const auto [face, index] = locate(font, code);
  const Vec turn = Vec::polar(0x10000, angle);
  FT_Matrix matrix{std::lround(turn.x), std::lround(turn.y), -std::lround(turn.y),
                   std::lround(turn.x)};
  FT_Set_Transform(face, &matrix, nullptr);
  const FT_Int32 hinting = angle == 0 ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
  if (FT_Set_Char_Size(face, 0, std::lround(pixels * subpixels), 0, 0) != 0 ||
      FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | hinting) != 0) {
    return {};
  }
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  Glyph result{face->glyph->bitmap_left, -face->glyph->bitmap_top, static_cast<int>(bitmap.width),
               static_cast<int>(bitmap.rows)};
  for (int y = 0; y < result.height; ++y) {
    const unsigned char* row = bitmap.buffer + y * bitmap.pitch;
    result.coverage.insert(result.coverage.end(), row, row + result.width);
  }
  return result;
}

}  // namespace

std::shared_ptr<const Glyph> glyph(Font font, char32_t code, float pixels, float angle) {
  constexpr int sizes_per_pixel = 4;
  constexpr int angles = 720;
  static Cache<std::uint64_t, Glyph> cache(8 << 20);
  const std::uint64_t size = std::lround(pixels * sizes_per_pixel);
  const std::uint64_t turn = (std::lround(angle / (2 * pi) * angles) % angles + angles) % angles;
  const std::uint64_t key = size << 48 | turn << 32 | static_cast<std::uint64_t>(font) << 24 | code;
  return cache.get(key, [&] {
    return render(font, code, static_cast<float>(size) / sizes_per_pixel, 2 * pi * turn / angles);
  });
}

float advance(Font font, char32_t code) {
  const auto [face, index] = locate(font, code);
  FT_Fixed units = 0;
  FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &units);
  return static_cast<float>(units) / face->units_per_EM;
}

}  // namespace viewer
