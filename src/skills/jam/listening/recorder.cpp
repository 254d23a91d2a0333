#include "jam/listening/recorder.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/log.h"
#include "jam/formats/key_log.h"

namespace kept::jam {
namespace {

constexpr std::chrono::milliseconds kWriteEvery{400};
constexpr std::chrono::seconds kAnnounceEvery{2};
constexpr std::chrono::hours kUntilWoken{24};
// Hours of playing wait in memory while the disk is full.
constexpr std::size_t kMostWaiting = 500'000;
// A key that is held for longer, with nothing else played, is stuck.
constexpr double kLongestHold = 60;
constexpr const char* kStoring = "store what was played";

}  // namespace

double SecondsSinceBoot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

Recorder::Recorder(Library& library, const Households& households, Caller player,
                   std::function<void(const std::string&)> on_trouble)
    : library_(library),
      households_(households),
      player_(std::move(player)),
      on_trouble_(std::move(on_trouble)) {
  announcer_.Start(kUntilWoken, kAnnounceEvery);
  writer_.Start(kUntilWoken, kWriteEvery);
}

Recorder::~Recorder() {
  writer_.Stop();
  announcer_.Stop();
  try {
    Store();
    Announce();
  } catch (const std::exception& error) {
    Log(Severity::kWarning, "The end of a sitting was not noted. {}", error.what());
  }
}

void Recorder::Hear(double at, const MidiMessage& message) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() < kMostWaiting) waiting_.push_back({at, message});
  }
  writer_.Wake();
}

void Recorder::Store() {
  std::vector<Timed> batch;
  double now = 0;
  {
    const std::scoped_lock lock(mutex_);
    batch.swap(waiting_);
    now = SecondsSinceBoot();
  }
  auto next = batch.begin();
  try {
    Flush();
    if (sitting_ && !IsStillOpen()) sitting_.reset();
    for (; next != batch.end(); ++next) Take(*next);
    if (sitting_ && !held_.empty() && now - last_heard_ < kLongestHold) {
      sitting_->unwritten += KeyRecord(now - sitting_->began, kStillHeld);
      writer_.Wake();
    }
    Flush();
    on_trouble_("");
  } catch (const std::exception& error) {
    on_trouble_(error.what());
    writer_.Wake();
    const std::scoped_lock lock(mutex_);
    waiting_.insert(waiting_.begin(), next, batch.end());
  }
}

void Recorder::Take(const Timed& heard) {
  const MidiMessage& message = heard.message;
  if (sitting_ && (heard.at - sitting_->last_struck >= kSilentSeconds ||
                   heard.at - sitting_->began >= kMaxSeconds - kLongestHold ||
                   sitting_->bytes / kKeyRecordBytes + kMostWaiting >= kMaxNotes)) {
    Flush();
    library_.Stop(player_.household, sitting_->jam_id);
    sitting_.reset();
  }
  if (!sitting_ && message.Strikes()) Sit(heard.at);
  last_heard_ = heard.at;
  const std::pair<int, int> key(message.channel(), message.first);
  if (message.Strikes()) {
    held_.insert(key);
    sitting_->last_struck = heard.at;
  } else if (message.IsOfAKey()) {
    held_.erase(key);
  } else if (message.LiftsEveryKey()) {
    std::erase_if(held_, [&](const auto& one) { return one.first == message.channel(); });
  } else {
    settings_[{message.status, message.kind() == kControlChange ? message.first : 0}] = message;
  }
  if (sitting_) sitting_->unwritten += KeyRecord(heard.at - sitting_->began, message);
}

// Continues the sitting that a restart broke off, or begins one.
void Recorder::Sit(double at) {
  const Household household = households_.Get(player_.household);
  std::optional<Jam> jam = library_.LatestSitting(household.id);
  if (!jam || jam->maker_id != player_.member_id || !library_.IsRecording(*jam)) {
    jam = library_.Begin(player_, {.name = "Keyboard, " + household.Dated(household.Now()),
                                   .material = Material::kMidi,
                                   .is_from_keyboard = true});
  }
  const std::filesystem::path folder = library_.FilesOf(household.id, jam->id).folder;
  Fd log(CheckCall(open((folder / kKeyLogFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
                   kStoring));
  CheckCall(fsync(OpenFolder(folder).get()), kStoring);
  const std::string stored = ReadAll(log.get(), kMaxNotes * kKeyRecordBytes);
  const std::chrono::duration<double> away = household.clock - FromMillis(jam->added_to_ms);
  const double offset = stored.empty() ? 0
                                       : ReadKeyLog(stored).duration +
                                             std::clamp<double>(away.count(), 0, kSilentSeconds);
  sitting_ =
      Sitting{.jam_id = jam->id,
              .log = std::move(log),
              .bytes = std::ssize(stored) - std::ssize(stored) % std::int64_t{kKeyRecordBytes},
              .began = at - offset,
              .unwritten = KeyRecord(offset, kListeningResumed)};
  for (const auto& [which, setting] : settings_) sitting_->unwritten += KeyRecord(offset, setting);
  held_.clear();
}

// After a failure it is written again in the same place, so that no record is torn.
void Recorder::Flush() {
  if (!sitting_ || sitting_->unwritten.empty()) return;
  CheckCall(lseek(sitting_->log.get(), sitting_->bytes, SEEK_SET), kStoring);
  WriteAll(sitting_->log.get(), sitting_->unwritten);
  CheckCall(fdatasync(sitting_->log.get()), kStoring);
  sitting_->bytes += std::ssize(std::exchange(sitting_->unwritten, {}));
  announcer_.Wake();
  const std::scoped_lock lock(mutex_);
  grown_.insert(sitting_->jam_id);
}

bool Recorder::IsStillOpen() const {
  const auto jam = library_.Find(player_.household, sitting_->jam_id);
  return jam && library_.IsRecording(*jam);
}

void Recorder::Announce() {
  std::set<std::string> grown;
  {
    const std::scoped_lock lock(mutex_);
    grown.swap(grown_);
  }
  for (const std::string& jam_id : grown) {
    // Hearing it brings its record up to date.
    if (const auto jam = library_.Find(player_.household, jam_id); jam && !jam->is_expired)
      library_.Hear(player_.household, *jam);
  }
}

}  // namespace kept::jam
