#include "viewer/export/still.hpp"

#include "viewer/screens/stage.hpp"

namespace viewer {

sim::Point still_size_of(const Frame& frame, int width) {
  const Vec size = frame.context.size;
  // The game is drawn in the middle, so the label's room is left on both sides.
  const int margins = frame.is_students_program ? 2 * least_label_pixels : 0;
  return {width, static_cast<int>(std::lround(width * size.y / size.x)) + margins};
}

Bitmap still_of(const Frame& frame, sim::Point size) {
  Bitmap bitmap(size.x, size.y);
  const Canvas canvas(bitmap);
  canvas.clear(black);
  draw_frame(canvas, canvas.visible(), frame);
  return bitmap;
}

void mark_input(Bitmap& still, const Frame& frame, const Reel::LastInput& input) {
  constexpr Colour amber = rgb(0xFFCE45);
  const Canvas canvas(still);
  const Rect all = canvas.visible();
  if (input.click) {
    const Rect game = all.fit(frame.context.size);
    const Vec at =
        Vec(game.x, game.y) + Vec(input.click->x, input.click->y) * (game.w / frame.context.size.x);
    canvas.ring(at, 15, 7, black.faded(0.7F));
    canvas.ring(at, 15, 3, amber);
  }
  const TextStyle style{
      .size = 12, .colour = black, .align = Align::centre, .max_width = all.w * 0.8F};
  const float width = std::min(text_width(input.label, style), style.max_width) + 12;
  const Rect tag(all.right() - width, 0, width, least_label_pixels);
  canvas.rect(tag, amber);
  canvas.text(input.label, tag.centre(), style);
}

}  // namespace viewer
