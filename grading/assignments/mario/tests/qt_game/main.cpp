// A Mario as a student might write it, with no thought of a grader. Its variants show the same
// world in the ways that students do.
#include <QtCore/QDir>
#include <QtCore/QFile>
#include <QtCore/QRandomGenerator>
#include <QtCore/QTimer>
#include <QtGui/QKeyEvent>
#include <QtWidgets/QApplication>
#include <QtWidgets/QGraphicsPixmapItem>
#include <QtWidgets/QGraphicsView>
#include <QtWidgets/QLabel>
#include <QtWidgets/QMessageBox>
#include <QtWidgets/QPushButton>
#include <ctime>
#include <map>
#include <memory>
#include <set>
#include <thread>
#include <vector>

#ifdef QT_MULTIMEDIA_LIB
#include <QtMultimedia/QMediaPlayer>
#include <QtMultimedia/QSoundEffect>
#endif

#include "world.hpp"

namespace {

struct Art {
  char letter;
  const char* name;
  QRgb colour;
  bool is_round;
};

constexpr Art arts[] = {
    {'M', "mario_stand", 0xD83A2E, true},    {'#', "floor brick", 0x8A5A2B, false},
    {'X', "stoneBrick", 0x8D939C, false},    {'B', "broken_brick", 0xD9B77A, false},
    {'N', "NormalBrick", 0xB5482A, false},   {'?', "box brick", 0x3C7BE0, false},
    {'P', "water-pipe", 0x2FA04A, false},    {'o', "coin", 0xFFD23E, true},
    {'S', "super mushroom", 0xFF9A2E, true}, {'F', "Fire Flower", 0xFF5FA8, true},
    {'T', "toxic1", 0x7A3FB8, true},         {'*', "bullet", 0x222222, true},
    {'G', "flag-pole", 0xEEEEEE, false},     {'f', "flag", 0x19C37D, false},
    {'h', "heart", 0xE0245E, true},          {'~', "background", 0x9AD4FF, false},
    {'p', "flower1", 0x1F7A33, true},        {'1', "MS_R_0", 0xD83A2E, true},
    {'2', "MS_R_1", 0xC8301E, true},         {'w', "end_a", 0xFFF2A0, false},
    {'l', "end_b", 0x303030, false}};

// It draws its own picture files, so that the repository needs none.
QPixmap load(const Art& art) {
  const bool is_unnamed =
      is("unnamed") && std::string("M#oXF").find(art.letter) != std::string::npos;
  const QString file = (is_unnamed ? QString("a%1").arg(&art - arts) : QString(art.name)) + ".png";
  QImage image(48, 48, QImage::Format_ARGB32);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  QLinearGradient shading(0, 0, 0, 48);
  shading.setStops({{0, QColor(art.colour).lighter(125)}, {1, QColor(art.colour)}});
  painter.setBrush(shading);
  painter.setPen(art.letter == '~' ? QPen(Qt::NoPen) : QPen(QColor(art.colour).darker()));
  const int side = art.letter == '~' ? 48 : 47;
  painter.drawRoundedRect(0, 0, side, side, art.is_round ? 20 : 0, art.is_round ? 20 : 0);
  painter.end();
  if (is("no-files")) return QPixmap::fromImage(image);
  image.save(file);
  return {file};
}

// Each picture is a column further on.
QPixmap load_sheet() {
  QPixmap sheet(48 * std::size(arts), 48);
  sheet.fill(Qt::transparent);
  QPainter painter(&sheet);
  for (const Art& art : arts) painter.drawPixmap(48 * (&art - arts), 0, load(art));
  painter.end();
  sheet.save("mario_sheet.png");
  return {"mario_sheet.png"};
}

const Art& art_of(char letter) {
  return *std::find_if(std::begin(arts), std::end(arts),
                       [&](const Art& one) { return one.letter == letter; });
}

QRect place_on_the_sheet(char letter) {
  return {48 * static_cast<int>(&art_of(letter) - arts), 0, 48, 48};
}

struct Sprite {
  int id;
  char letter;
  QRectF place;
};

// What is round has a coloured top on a pale lower half.
void draw_shapes(QPainter& painter, const Sprite& sprite) {
  const Art& art = art_of(sprite.letter);
  const QRect place = sprite.place.toRect();
  if (!art.is_round) return painter.fillRect(place, QColor(art.colour));
  painter.fillRect(place.adjusted(place.width() / 4, place.height() / 2, -place.width() / 4, 0),
                   Qt::white);
  painter.setBrush(QColor(art.colour));
  painter.drawEllipse(place.adjusted(0, 0, 0, -place.height() / 3));
}

// One class for every kind of thing. What is round has a child item for its face.
class Actor : public QGraphicsRectItem {
 public:
  void dress(const Sprite& sprite) {
    const Art& art = art_of(sprite.letter);
    setRect({{}, sprite.place.size()});
    setBrush(QColor(art.colour));
    face_.setRect(rect().adjusted(5, 5, -5, -rect().height() / 2));
    face_.setBrush(Qt::white);
    face_.setVisible(art.is_round);
  }

 private:
  QGraphicsEllipseItem face_{this};
};

class Window : public QWidget {
 public:
  Window() {
    setFixedSize(view_width, is("tall") ? 800 : view_height);
    if (is("sheet")) sheet_ = load_sheet();
    for (const Art& art : arts) {
      pixmaps_[art.letter] = is("sheet") ? sheet_.copy(place_on_the_sheet(art.letter)) : load(art);
    }
    if (is("no-index")) scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
    view_.setGeometry(0, 0, view_width, view_height);
    view_.setFrameShape(QFrame::NoFrame);
    view_.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_.setFocusPolicy(Qt::NoFocus);
    view_.setAttribute(Qt::WA_TransparentForMouseEvents);
    view_.setVisible(!is("painted") && !is("labels"));
    counters_.setGeometry(130, 5, 400, 30);
    result_.setGeometry(550, 150, 300, 120);
    quit_.move(650, 400);
    button_.setGeometry(650, 300, 100, 40);
    button_.setText(is("chinese") ? "開始" : "Start");
    for (QPushButton* button : {&quit_, &button_}) {
      button->setFocusPolicy(Qt::NoFocus);
      button->setVisible(!is("by-key") && !is("by-odd-key"));
    }
    connect(&quit_, &QPushButton::clicked, this, &QWidget::close);
    connect(&button_, &QPushButton::clicked, this, [this] {
      if (!is("slow-start")) return begin();
      QTimer::singleShot(800, this, [this] { begin(); });
    });
    connect(&timer_, &QTimer::timeout, this, [this] { step(); });
  }

  int first_score = is("placeholder") ? 1000 : 0;

 private:
  void begin() {
    if (is("crashes")) std::abort();
    const World last = std::exchange(world_, {});
    if (is("coins-stay-taken") && has_begun_) world_.things = last.things;
    if (is("toxics-stay-dead") && has_begun_) {
      world_.things.remove_if([&](const Thing& thing) {
        return thing.letter == 'T' &&
               std::none_of(last.things.begin(), last.things.end(),
                            [&](const Thing& left) { return left.id == thing.id; });
      });
    }
    has_begun_ = true;
    held_.clear();
    scene_.clear();
    items_.clear();
    actors_.clear();
    button_.hide();
    quit_.hide();
    result_.clear();
    timer_.start(is("slow-timer") ? 20 : 10);
    display();
    if (is("late-backdrop")) {
      QPixmap sky(view_width, view_height);
      sky.fill(Qt::cyan);
      scene_.addPixmap(sky)->setZValue(-1);
    }
  }

  void step() {
    while (is("hangs") && world_.coins > 0) std::rand();
    for (int steps = 0; steps < timer_.interval() / 10; ++steps) {
      if (!is("by-repeats"))
        world_.walk(4.0 * (int(held_.count(right_)) - int(held_.count(left_))));
      world_.step();
    }
    display();
    if (world_.state != World::State::playing) end(world_.state == World::State::won);
  }

  void end(bool has_won) {
    timer_.stop();
    const QString text = is("chinese")
                             ? (has_won ? "你贏了" : "你輸了")
                             : (has_won ? "You win!" : "You lose: it takes 21 coins to win");
    if (is("message-box")) QMessageBox::information(this, "Game over", text);
    if (is("message-box") || is("silent")) return begin();
    if (is("new-window")) {
      auto* const next = new Window;
      next->show();
      next->begin();
      return hide();
    }
    if (is("freezes")) return;
    result_.setText(is("game-over") ? "Game Over" : text);
    if (is("picture-ending"))
      result_.setPixmap(pixmaps_.at(has_won ? 'w' : 'l').scaled(result_.size()));
    result_.raise();
    button_.setText(is("chinese") ? "重新開始" : "Play again");
    button_.show();
    button_.raise();
  }

  double camera() const {
    if (is("fixed-view")) return 0;
    if (is("pages")) return std::floor(world_.mario.middle() / view_width) * view_width;
    return std::clamp(std::round(world_.mario.x) - 500, 0.0, world_.length - view_width);
  }

  // In the window.
  std::vector<Sprite> sprites() const {
    std::vector<Sprite> all{{-9, '~', {0, 0, view_width, view_height}}};
    if (is("behind")) all.insert(all.begin(), {-8, 'T', {300, 300, 40, 40}});
    const auto add = [&](const Thing& thing) {
      if (thing.hidden) return;
      all.push_back(
          {thing.id, thing.letter, {thing.x - camera(), thing.y, thing.width, thing.height}});
    };
    for (const Thing& thing : world_.things) add(thing);
    for (Thing brick : world_.bricks) {
      if (is("bouncing") && brick.letter == 'N') {
        for (int coin = 1; coin <= 5; ++coin)
          add({brick.id + 1000 * coin, 'o', brick.x + 5, brick.y + 5, 40, 40});
        if (brick.touches({0, 0, world_.mario.x, world_.mario.y - 20, 40, 20})) brick.y -= 20;
      }
      add(brick);
    }
    Thing mario = world_.mario;
    if (is("odd-frames")) mario.letter = static_cast<int>(mario.x) / 50 % 2 == 0 ? '1' : '2';
    if (!is("blinks") || !world_.is_blinked_out()) add(mario);
    if (is("sunken")) all.back().place.translate(0, 5);
    for (int heart = 0; is("hearts") && heart < world_.hp; ++heart) {
      all.push_back(
          {-1 - heart, 'h', {10.0 + 35 * heart - (is("hearts-scroll") ? camera() : 0), 5, 30, 30}});
    }
    return all;
  }

  int shown_coins() const { return world_.coins == 0 ? first_score : world_.coins; }

  QString counters() const {
    const QString score = QString(is("chinese") ? "分數：%1" : "Score: %1").arg(shown_coins());
    return is("hearts") ? score
                        : score + QString(is("chinese") ? " 血量：%1" : "  HP: %1").arg(world_.hp);
  }

  QPixmap pixmap_of(const Sprite& sprite) const {
    return pixmaps_.at(sprite.letter).scaled(sprite.place.size().toSize());
  }

  void dress(QGraphicsPixmapItem& item, const Sprite& sprite) const {
    item.setPixmap(pixmap_of(sprite));
  }
  static void dress(Actor& actor, const Sprite& sprite) { actor.dress(sprite); }
  void dress(QLabel& label, const Sprite& sprite) const {
    if (!is("shapes")) return label.setPixmap(pixmap_of(sprite));
    const Art& art = art_of(sprite.letter);
    label.setStyleSheet(QString("background: %1; border-radius: %2px")
                            .arg(QColor(art.colour).name())
                            .arg(art.is_round ? 6 : 0));
    label.setText(sprite.letter == '?' ? "?" : "");
  }

  // Makes, moves and deletes the item or the label of each sprite.
  template <class Shown, class Make, class Move>
  void update_all(std::map<int, std::pair<Shown*, Sprite>>& shown, Make make, Move move) {
    auto left = std::exchange(shown, {});
    for (const Sprite& sprite : sprites()) {
      auto node = left.extract(sprite.id);
      Shown* const one = node ? node.mapped().first : make();
      if (!node || node.mapped().second.letter != sprite.letter ||
          node.mapped().second.place.size() != sprite.place.size()) {
        dress(*one, sprite);
      }
      move(*one, sprite.place);
      shown.emplace(sprite.id, std::pair(one, sprite));
    }
    for (const auto& entry : left) delete entry.second.first;
  }

  void display() {
    if (is("painted")) return update();
    counters_.setText(counters());
    if (is("labels")) {
      const auto make = [&] {
        auto* const label = new QLabel(this);
        label->show();
        counters_.raise();
        return label;
      };
      return update_all(labels_, make,
                        [](QLabel& label, QRectF place) { label.setGeometry(place.toRect()); });
    }
    const double left = is("world-moves") || is("pages") ? 0 : camera();
    view_.setSceneRect(left, 0, view_width, view_height);
    const auto move = [&](QGraphicsItem& item, QRectF place) {
      item.setPos(place.x() + left, place.y());
    };
    const auto make_an_actor = [&] {
      auto* const actor = new Actor;
      scene_.addItem(actor);
      return actor;
    };
    if (is("shapes")) return update_all(actors_, make_an_actor, move);
    update_all(
        items_, [&] { return scene_.addPixmap({}); }, move);
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    if (!is("painted") || !has_begun_) return;
    QPainter painter(this);
    for (const Sprite& sprite : sprites()) {
      if (is("shapes")) {
        draw_shapes(painter, sprite);
      } else if (is("sheet")) {
        painter.drawPixmap(sprite.place.toRect(), sheet_, place_on_the_sheet(sprite.letter));
      } else {
        painter.drawPixmap(sprite.place.toRect(), pixmaps_.at(sprite.letter));
      }
    }
    if (!is("stacked")) return painter.drawText(130, 25, counters());
    painter.drawText(130, 20, "SCORE");
    painter.drawText(140, 40, QString::number(world_.coins));
    painter.drawText(260, 20, "HP");
    painter.drawText(262, 40, QString::number(world_.hp));
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (!has_begun_ && event->key() == (is("by-odd-key") ? Qt::Key_G : Qt::Key_Return)) begin();
    if (!timer_.isActive()) return;
    held_.insert(event->key());
    if (event->key() == jump_ && !is("no-jump")) world_.jump();
    for (int parts = is("tile-steps") ? 5 : 1; is("by-repeats") && parts > 0; --parts) {
      world_.walk((is("tile-steps") ? 10.0 : 12.0) *
                  ((event->key() == right_) - (event->key() == left_)));
    }
  }

  void keyReleaseEvent(QKeyEvent* event) override { held_.erase(event->key()); }

  void mousePressEvent(QMouseEvent* event) override {
    world_.shoot(event->pos().x() + camera(), event->pos().y());
  }

  const int left_ = is("arrows") ? Qt::Key_Left : is("odd-keys") ? Qt::Key_O : Qt::Key_A;
  const int right_ = is("arrows") ? Qt::Key_Right : is("odd-keys") ? Qt::Key_P : Qt::Key_D;
  const int jump_ = is("arrows") ? Qt::Key_Space : is("odd-keys") ? Qt::Key_Q : Qt::Key_W;
  World world_;
  bool has_begun_ = false;
  std::set<int> held_;
  std::map<char, QPixmap> pixmaps_;
  QPixmap sheet_;
  QGraphicsScene scene_;
  QGraphicsView view_{&scene_, this};
  std::map<int, std::pair<QGraphicsPixmapItem*, Sprite>> items_;
  std::map<int, std::pair<Actor*, Sprite>> actors_;
  std::map<int, std::pair<QLabel*, Sprite>> labels_;
  QLabel counters_{this};
  QLabel result_{this};
  QPushButton quit_{"Quit", this};
  QPushButton button_{this};
  QTimer timer_;
};

int count_threads() {
  return static_cast<int>(QDir("/proc/self/task").count());
}

// Says how many threads that has started.
int play_sounds([[maybe_unused]] QObject* owner) {
  const int before = count_threads();
#ifdef QT_MULTIMEDIA_LIB
  auto* const effect = new QSoundEffect(owner);
  effect->setSource(QUrl::fromLocalFile("coin.png"));
  effect->play();
  (new QMediaPlayer(owner))->play();
#endif
  return std::max(count_threads() - before, 0);
}

// What a new object holds where an old one lay.
int left_in_memory() {
  struct Player {
    volatile int counts[64];
  };
  auto* const old = new Player;
  old->counts[32] = 77;
  delete old;
  const std::unique_ptr<Player> player(new Player);  // NOLINT(modernize-make-unique)
  return player->counts[32];  // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
}

}  // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  std::srand(is("qt-random") ? QRandomGenerator::global()->generate() : std::time(nullptr));
  if (is("threaded"))
    std::thread([] { std::this_thread::sleep_for(std::chrono::hours(1)); }).detach();
  Window window;
  // The kernel's chance is beyond a seed's reach.
  if (QFile noise("/dev/urandom"); is("unrepeatable") && noise.open(QIODevice::ReadOnly)) {
    (new QLabel(noise.read(8).toHex(), &window))->move(900, 5);
  }
  // These show as the first score.
  if (is("sound")) window.first_score = 100 + play_sounds(&window);
  if (is("uninitialised")) window.first_score = 100 + left_in_memory();
  window.show();
  return QApplication::exec();
}
