// Sound, media and the network start threads, and a process with threads cannot be copied. So they
// do nothing here, whichever plug-ins the machine has. The probe links none of their libraries.
#include <QtCore/QThread>
#include <QtCore/QUrl>
#include <array>
#include <cstring>
#include <new>

#include "grading/hosts/qt/probe/probe.hpp"

namespace probe {
namespace {

bool has_any(const char* text, std::initializer_list<const char*> parts) {
  return text && std::any_of(parts.begin(), parts.end(),
                             [&](const char* part) { return std::strstr(text, part); });
}

// Qt answers a request for an unknown scheme with an error, and needs no thread for that.
const void* request_that_fails() {
  static std::array<void*, 4> request{};
  if (!request[0]) {
    reinterpret_cast<void (*)(void*, const QUrl&)>(
        dlsym(RTLD_NEXT, "_ZN15QNetworkRequestC1ERK4QUrl"))(&request, QUrl("offline://nowhere"));
  }
  return &request;
}

}  // namespace
}  // namespace probe

void QThread::start(Priority priority) {
  static const auto real = probe::original<void(QThread*, Priority)>();
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  if (probe::has_any(caller.dli_fname, {"Multimedia.so", "Network.so"})) return;
  real(this, priority);
}

#pragma GCC visibility push(default)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GO_OFFLINE(name, symbol)                                                  \
  void* name(void* manager, const void* request, void* body) asm(symbol);         \
  void* name(void* manager, const void* /*request*/, void* body) {                \
    static const auto real = probe::original<void*(void*, const void*, void*)>(); \
    return real(manager, probe::request_that_fails(), body);                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

GO_OFFLINE(network_get, "_ZN21QNetworkAccessManager3getERK15QNetworkRequest")
GO_OFFLINE(network_post, "_ZN21QNetworkAccessManager4postERK15QNetworkRequestRK10QByteArray")
GO_OFFLINE(network_put, "_ZN21QNetworkAccessManager3putERK15QNetworkRequestRK10QByteArray")

extern "C" {

void* dlopen(const char* file, int mode) noexcept {
  static const auto real =
      reinterpret_cast<void* (*)(const char*, int)>(dlsym(RTLD_NEXT, "dlopen"));
  const bool is_unwanted =
      probe::has_any(file, {"plugins/audio/", "plugins/bearer/", "plugins/mediaservice/",
                            "plugins/multimedia/", "plugins/networkinformation/"});
  return real(is_unwanted ? "/dev/null" : file, mode);
}

// Qt takes this for a machine with no PulseAudio.
void* pa_threaded_mainloop_new() {
  return nullptr;
}
}

#if QT_VERSION_MAJOR >= 6
// Qt 6 aborts a program that has no media plug-in, so there these classes are bare QObjects.

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STAND_IN(symbol, Result, parameters, body) \
  Result stand_in##symbol parameters asm(#symbol); \
  Result stand_in##symbol parameters {             \
    body;                                          \
  }
#define DO_NOTHING(symbol) STAND_IN(symbol, long, (), return 0)
#define GIVE_EMPTY(symbol, Result) STAND_IN(symbol, Result, (), return {})
#define BARE_OBJECT(name)                                                                        \
  STAND_IN(_ZN##name##C1EP7QObject, void, (void* at, QObject* parent), new (at) QObject(parent)) \
  STAND_IN(_ZN##name##C2EP7QObject, void, (void* at, QObject* parent), new (at) QObject(parent)) \
  STAND_IN(_ZN##name##D1Ev, void, (QObject * object), object->QObject::~QObject())               \
  STAND_IN(_ZN##name##D2Ev, void, (QObject * object), object->QObject::~QObject())
// NOLINTEND(bugprone-macro-parentheses)

BARE_OBJECT(12QAudioOutput)
STAND_IN(_ZN12QAudioOutputC1ERK12QAudioDeviceP7QObject, void,
         (void* at, const void* /*device*/, QObject* parent), new (at) QObject(parent))
DO_NOTHING(_ZN12QAudioOutput8setMutedEb)
DO_NOTHING(_ZN12QAudioOutput9setDeviceERK12QAudioDevice)
DO_NOTHING(_ZN12QAudioOutput9setVolumeEf)
DO_NOTHING(_ZNK12QAudioOutput7isMutedEv)
GIVE_EMPTY(_ZNK12QAudioOutput6volumeEv, float)

BARE_OBJECT(12QMediaPlayer)
DO_NOTHING(_ZN12QMediaPlayer11setPositionEx)
DO_NOTHING(_ZN12QMediaPlayer14setAudioOutputEP12QAudioOutput)
DO_NOTHING(_ZN12QMediaPlayer14setVideoOutputEP7QObject)
DO_NOTHING(_ZN12QMediaPlayer15setPlaybackRateEd)
DO_NOTHING(_ZN12QMediaPlayer15setSourceDeviceEP9QIODeviceRK4QUrl)
DO_NOTHING(_ZN12QMediaPlayer4playEv)
DO_NOTHING(_ZN12QMediaPlayer4stopEv)
DO_NOTHING(_ZN12QMediaPlayer5pauseEv)
DO_NOTHING(_ZN12QMediaPlayer8setLoopsEi)
DO_NOTHING(_ZN12QMediaPlayer9setSourceERK4QUrl)
DO_NOTHING(_ZNK12QMediaPlayer11isAvailableEv)
DO_NOTHING(_ZNK12QMediaPlayer11mediaStatusEv)
DO_NOTHING(_ZNK12QMediaPlayer13playbackStateEv)
DO_NOTHING(_ZNK12QMediaPlayer5errorEv)
DO_NOTHING(_ZNK12QMediaPlayer5loopsEv)
DO_NOTHING(_ZNK12QMediaPlayer8durationEv)
DO_NOTHING(_ZNK12QMediaPlayer8hasAudioEv)
DO_NOTHING(_ZNK12QMediaPlayer8positionEv)
// Its methods do nothing either, so the player itself will do.
STAND_IN(_ZNK12QMediaPlayer11audioOutputEv, void*, (void* player), return player)
GIVE_EMPTY(_ZNK12QMediaPlayer11errorStringEv, QString)
GIVE_EMPTY(_ZNK12QMediaPlayer6sourceEv, QUrl)

BARE_OBJECT(12QSoundEffect)
DO_NOTHING(_ZN12QSoundEffect12setLoopCountEi)
DO_NOTHING(_ZN12QSoundEffect14setAudioDeviceERK12QAudioDevice)
DO_NOTHING(_ZN12QSoundEffect4playEv)
DO_NOTHING(_ZN12QSoundEffect4stopEv)
DO_NOTHING(_ZN12QSoundEffect8setMutedEb)
DO_NOTHING(_ZN12QSoundEffect9setSourceERK4QUrl)
DO_NOTHING(_ZN12QSoundEffect9setVolumeEf)
DO_NOTHING(_ZNK12QSoundEffect14loopsRemainingEv)
DO_NOTHING(_ZNK12QSoundEffect6statusEv)
DO_NOTHING(_ZNK12QSoundEffect7isMutedEv)
DO_NOTHING(_ZNK12QSoundEffect8isLoadedEv)
DO_NOTHING(_ZNK12QSoundEffect9isPlayingEv)
DO_NOTHING(_ZNK12QSoundEffect9loopCountEv)
GIVE_EMPTY(_ZNK12QSoundEffect6sourceEv, QUrl)
GIVE_EMPTY(_ZNK12QSoundEffect6volumeEv, float)
#endif

#pragma GCC visibility pop
