// The one file that knows SDL.
#include "viewer/window/window.hpp"

#include <SDL.h>

#include <chrono>
#include <csignal>
#include <stdexcept>

#include "io/environment.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr double frame_ms = 1000.0 / 60;
constexpr int idle_wait_ms = 250;  // A signal does not always end the wait.

template <auto destroy>
struct Destroyer {
  void operator()(auto* object) const { destroy(object); }
};
template <class T, auto destroy>
using Owned = std::unique_ptr<T, Destroyer<destroy>>;

template <class T>
T* made(T* object) {
  if (object) return object;
  throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
}

// SDL's video, for as long as this lasts.
class Video {
 public:
  Video() {
    // Left to choose, SDL falls back on a driver whose windows nobody can see.
    const char* drivers = io::environment("WAYLAND_DISPLAY").empty() ? "x11"
                          : io::environment("DISPLAY").empty()       ? "wayland"
                                                                     : "x11,wayland";
    SDL_SetHint(SDL_HINT_VIDEODRIVER, drivers);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
      throw std::runtime_error(
          "there is no display to open a window on; 'playgrade view REPLAY --export FILE.png' "
          "(or FILE.webp) and 'playgrade mark' need none");
    }
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { SDL_Quit(); }
};

// Larger on a display of many pixels, and no larger than a small one.
SDL_Point first_size() {
  SDL_Rect display{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(0, &display);
  const int height = std::min({std::max(720, display.h * 2 / 3), display.h, display.w * 9 / 16});
  return {height * 16 / 9, height};
}

std::string key_name(SDL_Keycode key) {
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER) return "enter";
  const std::string name = sim::lower_case(SDL_GetKeyName(key));
  constexpr std::string_view keypad = "keypad ";
  return name.starts_with(keypad) ? name.substr(keypad.size()) : name;
}

class Window {
 public:
  Window() {
    const SDL_Point size = first_size();
    window_.reset(
        made(SDL_CreateWindow("Playgrade", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                              size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
    SDL_SetWindowMinimumSize(window_.get(), 720, 405);
    // The picture is finished before SDL gets it. X11 can show it as it is, with no OpenGL.
    const bool is_x11 = std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
    if (is_x11) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer_.reset(
        made(SDL_CreateRenderer(window_.get(), -1, is_x11 ? SDL_RENDERER_SOFTWARE : 0)));
  }

  void show(App& app) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    if (width <= 0 || height <= 0) return;
    if (width != bitmap_.width || height != bitmap_.height) {
      bitmap_ = Bitmap(width, height);
      texture_.reset(made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, width, height)));
    }
    app.draw(bitmap_);
    SDL_UpdateTexture(texture_.get(), nullptr, bitmap_.pixels.data(), width * sizeof(Pixel));
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());

    if (app.takes_text() != (SDL_IsTextInputActive() == SDL_TRUE)) {
      app.takes_text() ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    if (const std::string title = sim::printable(app.title()); title != title_) {
      SDL_SetWindowTitle(window_.get(), (title_ = title).c_str());
    }
  }

  void pass_on(const SDL_Event& event, App& app) {
    if (event.type == SDL_QUIT) {
      app.quit();
    } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11) {
      if (event.key.repeat) return;
      const bool is_full = SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN;
      SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (auto translated = translate(event)) {
      app.handle(std::move(*translated));
    }
  }

 private:
  // The mouse comes in points, which on some displays are more than a pixel.
  Vec in_pixels(int x, int y) const {
    int points = 1;
    SDL_GetWindowSize(window_.get(), &points, nullptr);
    return Vec(x + 0.5F, y + 0.5F) * (static_cast<float>(bitmap_.width) / points);
  }

  std::optional<Event> translate(const SDL_Event& event) const {
    using Kind = Event::Kind;
    switch (event.type) {
      case SDL_KEYDOWN:
        return Event{.kind = event.key.repeat ? Kind::repeat : Kind::press,
                     .text = key_name(event.key.keysym.sym),
                     .shift = (event.key.keysym.mod & KMOD_SHIFT) != 0,
                     .control = (event.key.keysym.mod & KMOD_CTRL) != 0};
      case SDL_KEYUP:
        return Event{Kind::release, key_name(event.key.keysym.sym)};
      case SDL_TEXTINPUT:
        return Event{Kind::text, event.text.text};
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        if (event.button.button != SDL_BUTTON_LEFT) return std::nullopt;
        return Event{.kind = event.type == SDL_MOUSEBUTTONUP ? Kind::mouse_up : Kind::mouse_down,
                     .at = in_pixels(event.button.x, event.button.y)};
      case SDL_MOUSEMOTION:
        return Event{.kind = Kind::mouse_move, .at = in_pixels(event.motion.x, event.motion.y)};
      case SDL_MOUSEWHEEL:
        return Event{.kind = Kind::wheel, .notches = event.wheel.y};
      case SDL_DROPFILE:
        return Event{Kind::drop, Owned<char, SDL_free>(event.drop.file).get()};
      default:
        return std::nullopt;
    }
  }

  Video video_;
  Owned<SDL_Window, SDL_DestroyWindow> window_;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
  Owned<SDL_Texture, SDL_DestroyTexture> texture_;
  Bitmap bitmap_;
  std::string title_;
};

void run(App& app) {
  Window window;
  // SDL turns SIGTERM and SIGINT into a quit; a closed terminal should keep the game as well.
  std::signal(SIGHUP, [](int) { std::raise(SIGTERM); });
  window.show(app);
  for (Clock::time_point last = Clock::now(); !app.has_quit();) {
    const bool was_moving = app.is_moving();
    if (was_moving) {
      SDL_Delay(std::lround(std::max(frame_ms - Milliseconds(Clock::now() - last).count(), 0.0)));
    } else if (!SDL_WaitEventTimeout(nullptr, idle_wait_ms)) {
      continue;
    }
    for (SDL_Event event; SDL_PollEvent(&event);) window.pass_on(event, app);
    const Clock::time_point now = Clock::now();
    app.advance(was_moving ? Milliseconds(now - last).count() : 0);
    last = now;
    if (!app.has_quit()) window.show(app);
  }
}

struct QuitOnExit {
  ~QuitOnExit() {
    if (app) app->quit();
  }

  App* app = nullptr;
};

}  // namespace

void run_in_window(App& app) {
  // Xlib calls exit() when the window or the server is destroyed under it. That unwinds no stack,
  // but it destroys what is thread_local, and before any static that keeping a game may need.
  thread_local QuitOnExit on_exit;
  on_exit.app = &app;
  try {
    run(app);
  } catch (...) {
    std::exchange(on_exit.app, nullptr)->quit();
    throw;
  }
  on_exit.app = nullptr;
}

}  // namespace viewer
