// Walks the program's windows, widgets and scenes, and sends them input.
#include <QtCore/QPointer>
#include <QtCore/QThreadPool>
#include <QtGui/QKeyEvent>
#include <QtGui/QTextDocument>
#include <QtGui/QTextDocumentFragment>
#include <QtGui/QWindow>
#include <QtWidgets/QAbstractButton>
#include <QtWidgets/QApplication>
#include <QtWidgets/QDialog>
#include <QtWidgets/QGraphicsProxyWidget>
#include <QtWidgets/QGraphicsView>
#include <QtWidgets/QLCDNumber>
#include <QtWidgets/QLabel>
#include <QtWidgets/QMenuBar>
#include <QtWidgets/QStyleOptionGraphicsItem>
#include <algorithm>
#include <tuple>
#include <typeinfo>
#include <vector>

#include "grading/hosts/qt/probe/origins.hpp"
#include "grading/hosts/qt/probe/probe.hpp"
#include "grading/hosts/qt/probe/report.hpp"

namespace probe {
namespace {

constexpr int id_key = 0x706C6179;
constexpr int largest_figure = 260;
int last_id = 0;

// In the order in which they were last shown.
std::vector<QPointer<QWidget>> shown_windows;

class Watcher final : public QObject {
 public:
  bool eventFilter(QObject* object, QEvent* event) override {
    // Nobody sees the window, and drawing it would take most of the time.
    if (event->type() == QEvent::UpdateRequest) return object->isWidgetType();
    if (event->type() != QEvent::Show || !object->isWidgetType()) return false;
    auto* const widget = static_cast<QWidget*>(object);
    if (!widget->isWindow() || widget->testAttribute(Qt::WA_DontShowOnScreen)) return false;
    // Keeping track of what needs drawing would take most of the time of a game made of labels.
    widget->setUpdatesEnabled(false);
    std::erase(shown_windows, widget);
    shown_windows.emplace_back(widget);
    return false;
  }
};

struct Placed {
  QWidget* window;
  QRect place;
};

// The largest window, and those shown since, each over its middle.
std::vector<Placed> desktop() {
  std::vector<Placed> all;
  for (QWidget* window : shown_windows) {
    if (!window || !window->isVisible() || !window->isWindow() || window->graphicsProxyWidget()) {
      continue;
    }
    QRect place = window->rect();
    const auto area = [](const QRect& rect) { return qint64{rect.width()} * rect.height(); };
    if (!all.empty() && area(place) >= area(all.front().place) && !window->isModal()) all.clear();
    if (!all.empty()) place.moveCenter(all.front().place.center());
    all.push_back({window, place});
  }
  return all;
}

int id_of(QGraphicsItem& item) {
  if (const int id = item.data(id_key).toInt()) return id;
  item.setData(id_key, ++last_id);
  return last_id;
}

int id_of(QWidget& widget) {
  if (const int id = widget.property("playgrade_id").toInt()) return id;
  widget.setProperty("playgrade_id", ++last_id);
  return last_id;
}

QString file_in_style_sheet(const QWidget& widget) {
  const QString sheet = widget.styleSheet();
  const auto start = sheet.indexOf(QLatin1String("url("));
  if (start < 0) return {};
  return sheet.mid(start + 4, sheet.indexOf(')', start) - start - 4).remove('"').remove('\'');
}

QString words_of(const QLabel& label) {
  const QString text = label.text();
  const bool is_rich = label.textFormat() == Qt::RichText ||
                       (label.textFormat() == Qt::AutoText && Qt::mightBeRichText(text));
  if (!is_rich) return text.trimmed();
  QString plain = QTextDocumentFragment::fromHtml(text).toPlainText();
  return plain.remove(QChar::ObjectReplacementCharacter).trimmed();
}

// The layers of a view that a program may draw for itself.
struct Layers : QGraphicsView {
  static constexpr auto behind = &Layers::drawBackground;
  static constexpr auto before = &Layers::drawForeground;
};

void add_widget(Report& report, QWidget& widget, const QTransform& to_window);

// The item itself, unless it is a part of a small figure, as a head is of its body.
QGraphicsItem& figure_of(QGraphicsItem& item) {
  QGraphicsItem* const parent = item.parentItem();
  // A parent with many children is a layer, and measuring them all would be slow.
  constexpr int most_parts = 40;
  if (!parent || parent->childItems().size() > most_parts ||
      parent->type() == QGraphicsPixmapItem::Type) {
    return item;
  }
  const QRectF all = parent->boundingRect() | parent->childrenBoundingRect();
  return std::max(all.width(), all.height()) > largest_figure ? item : figure_of(*parent);
}

// The one that a figure's painting begins with. A group paints nothing itself.
QGraphicsItem& first_part_of(QGraphicsItem& figure) {
  if (figure.type() != QGraphicsItemGroup::Type || figure.childItems().isEmpty()) return figure;
  return first_part_of(*figure.childItems().front());
}

void add_item(Report& report, QGraphicsItem& item, const QTransform& to_window, QWidget* viewport) {
  const qreal opacity = item.isVisible() ? item.effectiveOpacity() : 0;
  const char* const type = typeid(item).name();
  const auto* const sprite = dynamic_cast<QGraphicsPixmapItem*>(&item);
  if (const QPixmap pixmap = sprite ? sprite->pixmap() : QPixmap(); !pixmap.isNull()) {
    return report.add_pixmap(id_of(item), type, {pixmap, pixmap.rect()},
                             QRectF(sprite->offset(), pixmap.size()), to_window, opacity);
  }
  if (opacity <= 0) return;
  if (auto* const proxy = dynamic_cast<QGraphicsProxyWidget*>(&item)) {
    if (proxy->widget()) add_widget(report, *proxy->widget(), to_window);
    return;
  }
  QGraphicsItem& figure = figure_of(item);
  const bool is_first = &item == &first_part_of(figure);
  report.add_painting(is_first ? id_of(figure) : 0, is_first ? typeid(figure).name() : "",
                      to_window, opacity, [&](QPainter& painter) {
                        QStyleOptionGraphicsItem option;
                        option.exposedRect = item.boundingRect();
                        option.rect = option.exposedRect.toRect();
                        item.paint(&painter, &option, viewport);
                      });
}

// A scene with no index ignores the order that is asked for, and lists its items by address, which
// differs between runs. Only a search by place gives them as they are stacked. That leaves out the
// hidden ones, so they come first, in order of place and picture.
QList<QGraphicsItem*> items_from_the_back(const QGraphicsView& view) {
  const QGraphicsScene& scene = *view.scene();
  QList<QGraphicsItem*> all = scene.items(Qt::AscendingOrder);
  if (scene.itemIndexMethod() != QGraphicsScene::NoIndex) return all;
  const QRectF everywhere(-1e7, -1e7, 2e7, 2e7);
  const QList<QGraphicsItem*> stacked = scene.items(everywhere, Qt::IntersectsItemBoundingRect,
                                                    Qt::AscendingOrder, view.viewportTransform());
  const auto is_shown = [](const QGraphicsItem* item) {
    return item->isVisible() && !qFuzzyIsNull(item->effectiveOpacity());
  };
  all.erase(std::remove_if(all.begin(), all.end(), is_shown), all.end());
  const auto rank = [](const QGraphicsItem* item) {
    const auto* const sprite = dynamic_cast<const QGraphicsPixmapItem*>(item);
    return std::tuple(item->scenePos().x(), item->scenePos().y(),
                      sprite ? sprite->pixmap().cacheKey() : 0);
  };
  std::sort(all.begin(), all.end(),
            [&](auto* one, auto* other) { return rank(one) < rank(other); });
  std::copy_if(stacked.begin(), stacked.end(), std::back_inserter(all), is_shown);
  return all;
}

void add_scene(Report& report, QGraphicsView& view, const QTransform& view_to_window) {
  view.setViewportUpdateMode(QGraphicsView::NoViewportUpdate);
  const QPoint corner = view.viewport()->pos();
  const QTransform to_window =
      view.viewportTransform() * QTransform::fromTranslate(corner.x(), corner.y()) * view_to_window;
  const QRectF shown = view.mapToScene(view.viewport()->rect()).boundingRect();
  const auto add_layer = [&](auto layer) {
    report.add_painting(0, "", to_window, 1,
                        [&](QPainter& painter) { (view.*layer)(&painter, shown); });
  };
  add_layer(Layers::behind);
  for (QGraphicsItem* item : items_from_the_back(view)) {
    const bool is_text =
        item->type() == QGraphicsTextItem::Type || item->type() == QGraphicsSimpleTextItem::Type;
    if (is_text || report.wants(to_window.mapRect(item->sceneBoundingRect()))) {
      add_item(report, *item, item->sceneTransform() * to_window, view.viewport());
    }
  }
  add_layer(Layers::before);
}

void add_label_picture(Report& report, QLabel& label, const QPixmap& pixmap,
                       const QTransform& to_window) {
  const QRect place = label.hasScaledContents()
                          ? label.contentsRect()
                          : QStyle::alignedRect(Qt::LeftToRight, label.alignment(), pixmap.size(),
                                                label.contentsRect());
  const QRect shown = place & label.rect();
  report.add_pixmap(
      id_of(label), typeid(label).name(),
      {pixmap, label.hasScaledContents() ? pixmap.rect() : shown.translated(-place.topLeft())},
      shown, to_window, 1);
}

// Its own painting splits a word at its underlined letter, and ends with a clipped fill.
template <class Menu>
void add_menu(Report& report, const Menu& menu, const QTransform& to_window) {
  report.add_painting(0, "", to_window, 1, [&](QPainter& painter) {
    painter.fillRect(menu.rect(), menu.palette().window());
    painter.setPen(menu.palette().windowText().color());
    for (QAction* item : menu.actions()) {
      painter.drawText(menu.actionGeometry(item), Qt::AlignCenter, item->text().remove('&'));
    }
  });
}

void add_own_looks(Report& report, QWidget& widget, const QTransform& to_window) {
  const QRectF place = to_window.mapRect(QRectF(widget.rect()));
  if (!report.wants(place)) return;
  if (auto* const bar = qobject_cast<QMenuBar*>(&widget)) return add_menu(report, *bar, to_window);
  if (auto* const menu = qobject_cast<QMenu*>(&widget)) return add_menu(report, *menu, to_window);
  Look look{.file = file_in_style_sheet(widget), .type = typeid(widget).name()};
  if (auto* const label = qobject_cast<QLabel*>(&widget)) {
    const auto pixmap = label->property("pixmap").value<QPixmap>();
    if (!pixmap.isNull()) return add_label_picture(report, *label, pixmap, to_window);
    look.text = words_of(*label);
    if (!look.text.isEmpty()) look.role = 't';
  } else if (auto* const button = qobject_cast<QAbstractButton*>(&widget)) {
    look.role = 'b';
    look.text = button->text().remove('&');
    if (look.file.isEmpty()) look.file = origin_of_icon(button->icon().cacheKey());
    if (look.file.isEmpty()) look.file = button->objectName();
  } else if (auto* const display = qobject_cast<QLCDNumber*>(&widget)) {
    look.role = 't';
    look.text = display->objectName() + ' ' + QString::number(display->intValue());
  }
  const auto flags = widget.isWindow() ? QWidget::DrawWindowBackground : QWidget::RenderFlags();
  if (look.role == 'p' && look.file.isEmpty()) {
    // A small widget is one thing, and a large one is where many are painted.
    const bool is_one_thing =
        !widget.isWindow() && std::min(widget.width(), widget.height()) <= largest_figure / 2;
    return report.add_painting(is_one_thing ? id_of(widget) : 0, is_one_thing ? look.type : "",
                               to_window, 1,
                               [&](QPainter& painter) { widget.render(&painter, {}, {}, flags); });
  }
  look.variety = QString("%1 %2").arg(widget.width()).arg(widget.height());
  // It may change colour, as a board's cell or a warning does.
  look.variety += widget.styleSheet();
  for (const QPalette::ColorRole role : {widget.backgroundRole(), widget.foregroundRole()}) {
    look.variety += QString::number(widget.palette().color(role).rgba(), 16);
  }
  look.draw = [&] {
    QImage image = blank_image(widget.size());
    widget.render(&image, {}, {}, flags);
    return image;
  };
  report.add(id_of(widget), look, place, 1);
}

void add_widget(Report& report, QWidget& widget, const QTransform& to_window) {
  auto* const view = qobject_cast<QGraphicsView*>(&widget);
  const auto* const inner = widget.findChild<QGraphicsView*>();
  const bool is_covered = inner && inner->isVisible() && inner->width() * 10 > widget.width() * 9 &&
                          inner->height() * 10 > widget.height() * 9;
  if (view && view->scene()) add_scene(report, *view, to_window);
  if (!view && !is_covered) add_own_looks(report, widget, to_window);
  const QObjectList children =
      view ? view->viewport()->children() + view->children() : widget.children();
  for (QObject* object : children) {
    auto* const child = qobject_cast<QWidget*>(object);
    if (!child || child->isHidden() || child->isWindow()) continue;
    if (view && (child == view->viewport() || child->objectName().startsWith("qt_"))) continue;
    const QPoint corner = child->mapTo(&widget, QPoint());
    add_widget(report, *child, QTransform::fromTranslate(corner.x(), corner.y()) * to_window);
  }
}

void start() {
  open_conversation();
  own_the_event_loop();
  // Some programs print a line for every item in every frame.
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
    if (type == QtFatalMsg) std::fprintf(stderr, "Error: %s\n", qUtf8Printable(text));
  });
  QCoreApplication::instance()->installEventFilter(new Watcher);
}

}  // namespace

Q_COREAPP_STARTUP_FUNCTION(start)

void describe_screen(std::string& report) {
  std::vector<Placed> windows = desktop();
  if (windows.empty()) return;
  // A game may put its last words in one window as it opens another over it.
  static QPointer<QWidget> last_main;
  QWidget* const covered = std::exchange(last_main, windows.front().window);
  if (covered && covered != last_main && covered->isVisible())
    windows = {{covered, covered->rect()}};
  QWidget& main = *windows.front().window;
  auto* view = qobject_cast<QGraphicsView*>(&main);
  if (!view) view = main.findChild<QGraphicsView*>();
  const int scroll = view ? qRound(-view->viewportTransform().dx()) : 0;
  const bool has_dialog = qobject_cast<QDialog*>(windows.back().window) && windows.size() > 1;
  report += 'w';
  for (const int value : {main.width(), main.height(), scroll, int{has_dialog}}) {
    report += '\t' + std::to_string(value);
  }
  const QString title = windows.back().window->windowTitle().left(300).simplified();
  report += "\nt\t" + title.toStdString() + '\n';
  Report pieces(report, main.rect());
  for (const auto& [window, place] : windows) {
    add_widget(pieces, *window, QTransform::fromTranslate(place.x(), place.y()));
  }
}

void send_key(int key, bool is_down, bool is_repeat) {
  const std::vector<Placed> windows = desktop();
  if (windows.empty()) return;
  QWindow* target = QGuiApplication::modalWindow();
  if (!target) target = windows.back().window->windowHandle();
  // A window manager would see to this when the window before it closes.
  if (target != QGuiApplication::focusWindow()) target->requestActivate();
  const QString text = key < 128 ? QString(QChar(key)).toLower() : QString();
  QCoreApplication::postEvent(target, new QKeyEvent(is_down ? QEvent::KeyPress : QEvent::KeyRelease,
                                                    key, Qt::NoModifier, text, is_repeat));
}

void send_mouse(int x, int y, bool is_down) {
  const std::vector<Placed> windows = desktop();
  for (std::size_t index = windows.size(); index-- > 0;) {
    const Placed* const one = &windows[index];
    if (!one->place.contains(x, y) && !one->window->isModal()) continue;
    const QPoint local = QPoint(x, y) - one->place.topLeft();
    const QPoint global = one->window->mapToGlobal(local);
    if (is_down) QCursor::setPos(global);
    return QCoreApplication::postEvent(
        one->window->windowHandle(),
        new QMouseEvent(is_down ? QEvent::MouseButtonPress : QEvent::MouseButtonRelease, local,
                        local, global, Qt::LeftButton, is_down ? Qt::LeftButton : Qt::NoButton,
                        Qt::NoModifier));
  }
}

void end_pooled_threads() {
  if (has_other_threads()) QThreadPool::globalInstance()->waitForDone();
}

}  // namespace probe
