// A Matching Pairs in Qt Widgets, as a student might write it. $VARIANT names what to change.
#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QTimer>
#include <algorithm>
#include <random>
#include <vector>

namespace {

bool is(const char* variant) {
  return qEnvironmentVariable("VARIANT").split(' ').contains(variant);
}

class Table : public QWidget {
 public:
  Table() {
    auto* grid = new QGridLayout(this);
    const int across = is("six-across") ? 6 : 5;
    for (int index = 0; index < 20; ++index) {
      auto* card = cards_.emplace_back(new QPushButton);
      card->setFixedSize(80, 80);
      card->setObjectName(QString("card%1").arg(index));
      connect(card, &QPushButton::clicked, this, [this, index] { choose(index); });
      grid->addWidget(card, index / across, index % across);
    }
    auto* again = new QPushButton(is("german") ? "Nochmal" : "Restart");
    connect(again, &QPushButton::clicked, this, [this] {
      if (!is("restart-only-when-won") || found_ == 10) deal();
    });
    grid->addWidget(again, 4, 0);
    grid->addWidget(status_, 4, 1, 1, 4);
    peek_.setSingleShot(true);
    connect(&peek_, &QTimer::timeout, this, [this] { turn_back(); });
    deal();
  }

 private:
  void deal() {
    faces_ = QString("red green blue teal lime plum navy olive gold pink").split(' ');
    if (is("four-alike")) faces_[1] = faces_[0];
    faces_ += QStringList(faces_);
    std::shuffle(faces_.begin(), faces_.end(), std::mt19937(std::random_device()()));
    peek_.stop();
    first_ = second_ = -1;
    found_ = 0;
    for (int index = 0; index < 20; ++index) show_card(index, false);
    status_->setText("Find all pairs to win");
    if (!is("preview")) return;
    for (int index = 0; index < 20; ++index) cards_[index]->setText(faces_[index]);
    QTimer::singleShot(2'000, this, [this] {
      for (int index = 0; index < 20; ++index) show_card(index, is_up_[index]);
    });
  }

  void show_card(int index, bool is_up) {
    is_up_[index] = is_up;
    const QString face = is("faces-by-style") ? "o" : faces_[index];
    cards_[index]->setText(is_up ? face : is("numbered") ? QString::number(index) : "?");
    cards_[index]->setStyleSheet(is_up ? "color: " + faces_[index] : "");
  }

  void choose(int index) {
    if (is_up_[index]) return;
    if (second_ >= 0) return show_card(index, is("third-card"));
    show_card(index, true);
    if (first_ < 0) {
      first_ = index;
    } else if (faces_[first_] != faces_[index] || is("match-turns-back")) {
      second_ = index;
      peek_.start(700);
    } else {
      first_ = -1;
      if (is("praise")) status_->setText("Success!");
      if (++found_ == (is("won-early") ? 8 : 10)) celebrate();
    }
  }

  void turn_back() {
    show_card(first_, false);
    show_card(second_, is("one-stays-up"));
    first_ = second_ = -1;
  }

  void celebrate() {
    if (is("message-box")) {
      QMessageBox::information(this, "Pairs", "Congratulations!");
    } else {
      status_->setText(is("german") ? "Gewonnen!" : "You win!");
    }
  }

  std::vector<QPushButton*> cards_;
  std::vector<bool> is_up_ = std::vector<bool>(20);
  QLabel* status_ = new QLabel;
  QStringList faces_;
  QTimer peek_;
  int first_ = -1;
  int second_ = -1;
  int found_ = 0;
};

}  // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  Table table;
  QPushButton title("Start");
  QObject::connect(&title, &QPushButton::clicked, &table, [&] {
    table.show();
    title.hide();
  });
  (is("title") ? static_cast<QWidget&>(title) : table).show();
  return QApplication::exec();
}
