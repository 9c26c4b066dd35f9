#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <cstdlib>
#include <ctime>

extern "C" {
#include "snake.h"
}

namespace {

constexpr int cell_size = 24;
constexpr int bar_height = 40;

class Window : public QWidget {
 public:
  Window() {
    setFixedSize(columns * cell_size, rows * cell_size + bar_height);
    snake_set_up(&snake_);
    button_.setGeometry(width() - 100, 5, 90, 30);
    button_.setFocusPolicy(Qt::NoFocus);  // Or it would take the arrow keys.
    connect(&button_, &QPushButton::clicked, [this] {
      snake_restart(&snake_);
      button_.setText("Restart");
      update();
    });
    startTimer(step_ms);
  }

 private:
  void timerEvent(QTimerEvent* /*event*/) override {
    snake_step(&snake_);
    update();
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Left) snake_steer(&snake_, -1, 0);
    if (event->key() == Qt::Key_Right) snake_steer(&snake_, 1, 0);
    if (event->key() == Qt::Key_Up) snake_steer(&snake_, 0, -1);
    if (event->key() == Qt::Key_Down) snake_steer(&snake_, 0, 1);
    if (event->key() == Qt::Key_P) snake_pause(&snake_);
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    const auto fill = [&](Cell cell, Qt::GlobalColor colour) {
      painter.fillRect(cell.x * cell_size + 1, bar_height + cell.y * cell_size + 1, cell_size - 2,
                       cell_size - 2, colour);
    };
    painter.drawText(10, 25, QString("Score: %1").arg(snake_.score));
    if (snake_.is_over) painter.drawText(200, 25, "Game Over");
    painter.fillRect(0, bar_height, width(), height(), Qt::black);
    fill(snake_.food, Qt::red);
    for (int i = 1; i < snake_.length; ++i) fill(snake_.cells[i], Qt::green);
    fill(snake_.cells[0], Qt::yellow);
  }

  Snake snake_{};
  QPushButton button_{"Start", this};
};

}  // namespace

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  std::srand(static_cast<unsigned>(std::time(nullptr)));
  Window window;
  window.show();
  return QApplication::exec();
}
