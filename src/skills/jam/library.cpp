#include "jam/library.h"

#include "core/crypto.h"
#include "core/posix.h"
#include "core/text.h"
#include "household/folders.h"
#include "jam/moments.h"

namespace kept::jam {
namespace {

constexpr std::size_t kTapesInMemory = 4;
constexpr std::size_t kMaxMarkers = 2000;
constexpr const char* kIncoming = "incoming";

bool IsReady(const auto& reading, std::chrono::milliseconds within = {}) {
  return reading.wait_for(within) == std::future_status::ready;
}

Json WithoutProgress(Json jam) {
  for (const char* member : {"duration", "last_sound", "added_to_ms"}) jam.erase(member);
  return jam;
}

bool IsSameTime(double a, double b) { return std::abs(a - b) < 0.05; }

void AddMarker(Jam& jam, const Marker& marker) {
  const auto same = std::ranges::find_if(
      jam.markers, [&](const Marker& held) { return IsSameTime(*held.t, *marker.t); });
  if (same != jam.markers.end()) {
    same->kind = std::max(*same->kind, *marker.kind);
  } else if (jam.markers.size() < kMaxMarkers) {
    jam.markers.push_back(marker);
  }
}

}  // namespace

Library::Library(Database& database, std::filesystem::path data_folder, const Clock& clock,
                 OnChange on_change)
    : lived_time(database, clock),
      data_folder_(std::move(data_folder)),
      clock_(clock),
      on_change_(std::move(on_change)),
      database_(database),
      jams_(database, "jams"),
      latest_sitting_(database, "jam_latest_sitting") {
  std::filesystem::remove_all(data_folder_ / kIncoming);
}

std::vector<Jam> Library::List(const std::string& household) const {
  std::vector<Jam> jams = jams_.List(household);
  std::ranges::reverse(jams);
  return jams;
}

Jam Library::Get(const std::string& household, const std::string& jam_id) const {
  if (auto jam = Find(household, jam_id)) return std::move(*jam);
  throw Error(Fault::kNotFound, "There is no jam {}.", Shorten(jam_id, 100))
      .Coded("no_jam")
      .Worded("That jam is gone.")
      .Hint("Begin one with start_session.")
      .Spoken("That jam is gone.");
}

std::optional<Jam> Library::Find(const std::string& household, const std::string& jam_id) const {
  return jams_.Get(household, jam_id);
}

std::optional<Jam> Library::LatestSitting(const std::string& household) const {
  const Json id = latest_sitting_.Get(household, "");
  auto jam = id.is_null() ? std::nullopt : Find(household, id);
  return jam && !jam->is_expired ? jam : std::nullopt;
}

bool Library::IsRecording(const Jam& jam) const {
  return jam.file.empty() && !jam.is_stopped && !jam.is_expired &&
         clock_.Now() - FromMillis(jam.added_to_ms) < std::chrono::seconds(kSilentSeconds);
}

Jam Library::Begin(const Caller& maker, Jam jam, const Fetch& fetch) {
  jam.id = NewId("jam");
  jam.added_to_ms = ToMillis(clock_.Now());
  if (jam.created_ms == 0) jam.created_ms = jam.added_to_ms;
  jam.made_by = maker.member_name;
  jam.maker_id = maker.member_id;
  jam.is_on_a_page = maker.channel == Channel::kBrowser;
  CreatePrivateFolder(FilesOf(maker.household, jam.id).folder);
  auto db = database_.Write();
  jam.aged_from_ms = lived_time.Note(maker.household);
  jams_.Put(maker.household, jam.id, jam);
  if (*jam.is_from_keyboard) latest_sitting_.Put(maker.household, "", jam.id);
  db.Commit();
  Read(maker.household, jam, fetch);
  on_change_(maker.household, kSkill);
  return jam;
}

Jam Library::Update(const std::string& household, const std::string& jam_id,
                    const std::function<void(Jam&)>& change) {
  auto db = database_.Write();
  Jam jam = Get(household, jam_id);
  const Json before = ToJson(jam);
  change(jam);
  const Json after = ToJson(jam);
  if (after == before) return jam;
  jams_.Put(household, jam_id, jam);
  db.Commit();
  // Every open page would otherwise read the library again for each phrase that is played.
  if (!*jam.is_from_keyboard || WithoutProgress(after) != WithoutProgress(before))
    on_change_(household, kSkill);
  return jam;
}

Jam Library::RecordProgress(const std::string& household, const std::string& jam_id,
                            const Tape& tape, bool is_addition) {
  return Update(household, jam_id, [&](Jam& jam) {
    jam.material = tape.material();
    jam.duration = tape.duration();
    jam.last_sound = tape.last_sound();
    if (!tape.warning().empty()) jam.warning = tape.warning();
    if (tape.performance()) {
      for (const double at : tape.performance()->markers) {
        if (std::ranges::none_of(*jam.unmarked, std::bind_front(IsSameTime, at)))
          AddMarker(jam, {at});
      }
    }
    if (!is_addition) return;
    jam.added_to_ms = ToMillis(clock_.Now());
    jam.is_stopped |= jam.duration - jam.last_sound >= kSilentSeconds;
  });
}

Jam Library::Mark(const std::string& household, const std::string& jam_id,
                  const std::vector<Marker>& markers) {
  return Update(household, jam_id, [&](Jam& jam) {
    if (jam.markers.size() + markers.size() > kMaxMarkers)
      throw Error(Fault::kInvalid, "A jam holds at most {} markers.", kMaxMarkers);
    for (const Marker& marker : markers) AddMarker(jam, marker);
  });
}

bool Library::Unmark(const std::string& household, const std::string& jam_id, double at) {
  bool was_marked = false;
  Update(household, jam_id, [&](Jam& jam) {
    const auto is_it = [&](const Marker& marker) {
      return *marker.kind == MarkerKind::kCapture && IsSameTime(*marker.t, at);
    };
    was_marked = std::erase_if(jam.markers, is_it) > 0;
    if (was_marked && jam.unmarked->size() < kMaxMarkers) jam.unmarked->push_back(at);
  });
  return was_marked;
}

void Library::Stop(const std::string& household, const std::string& jam_id) {
  Update(household, jam_id, [](Jam& jam) { jam.is_stopped = true; });
}

void Library::Erase(const std::string& household, const std::string& jam_id, bool keep_moments) {
  // From here on nothing is added or read. Then whatever is under way is waited for.
  const Jam jam = Update(household, jam_id, [](Jam& stored) { stored.is_expired = true; });
  if (latest_sitting_.Get(household, "") == jam_id) {
    const std::vector<Jam> all = List(household);
    const auto earlier = std::ranges::find_if(
        all, [](const Jam& one) { return *one.is_from_keyboard && !one.is_expired; });
    if (earlier != all.end()) latest_sitting_.Put(household, "", earlier->id);
  }
  std::list<std::pair<std::string, Reading>> held;
  {
    const std::scoped_lock lock(tapes_mutex_);
    const auto found = std::ranges::find(tapes_, jam_id, [](auto& tape) { return tape.first; });
    if (found != tapes_.end()) held.splice(held.end(), tapes_, found);
  }
  for (const auto& [id, reading] : held) reading.wait();
  const TapeFiles files = FilesOf(household, jam_id);
  std::filesystem::remove_all(files.folder);
  std::filesystem::remove(files.cache);
  std::filesystem::remove(files.digest);
  if (keep_moments && !jam.moments.empty()) return;
  for (const Moment& moment : jam.moments) {
    for (const auto& copy : CopiesOf(MomentsOf(household), moment)) std::filesystem::remove(copy);
  }
  jams_.Remove(household, jam_id);
  on_change_(household, kSkill);
}

Library::Reading Library::Read(const std::string& household, const Jam& jam, const Fetch& fetch) {
  if (jam.is_expired) {
    throw Error(Fault::kConflict, "The recording of {} is gone. Only its kept moments remain.",
                jam.name)
        .Plain();
  }
  const std::scoped_lock lock(tapes_mutex_);
  const auto found = std::ranges::find(tapes_, jam.id, [](auto& tape) { return tape.first; });
  if (found != tapes_.end()) {
    tapes_.splice(tapes_.begin(), tapes_, found);
    return found->second;
  }
  MakeRoom();
  auto task = std::make_shared<std::packaged_task<std::shared_ptr<Tape>()>>([=, this] {
    const TapeFiles files = FilesOf(household, jam.id);
    if (fetch) fetch(files.folder / jam.file);
    auto tape = std::make_shared<Tape>(files, jam, closing_.get_token());
    RecordProgress(household, jam.id, *tape, false);
    tape->scores();
    return tape;
  });
  tapes_.emplace_front(jam.id, task->get_future());
  readers_.Post([task] { (*task)(); });
  return tapes_.front().second;
}

// A tape that is in use stays, so that no jam is ever in memory twice.
void Library::MakeRoom() {
  std::size_t place = 0;
  std::erase_if(tapes_, [&](const auto& tape) {
    if (!IsReady(tape.second)) return false;
    try {
      return tape.second.get().use_count() == 1 && ++place >= kTapesInMemory;
    } catch (const std::exception&) {
      return true;
    }
  });
}

Hearing Library::Hear(const std::string& household, const Jam& jam) {
  Hearing tape(Read(household, jam).get());
  const double last_sound = tape->last_sound();
  if (tape->CatchUp()) RecordProgress(household, jam.id, *tape, tape->last_sound() > last_sound);
  return tape;
}

bool Library::IsReadWithin(const std::string& household, const Jam& jam,
                           std::chrono::milliseconds time) {
  return IsReady(Read(household, jam), time);
}

std::filesystem::path Library::FolderOf(const std::string& household) const {
  return data_folder_ / RecordingsFolderOf(household);
}

std::filesystem::path Library::MomentsOf(const std::string& household) const {
  return FolderOf(household) / "Kept moments";
}

std::filesystem::path Library::NewIncoming() const {
  CreatePrivateFolder(data_folder_ / kIncoming);
  return data_folder_ / kIncoming / NewId("upload");
}

TapeFiles Library::FilesOf(const std::string& household, const std::string& jam_id) const {
  return {FolderOf(household) / jam_id, data_folder_ / "cache" / jam_id,
          data_folder_ / "cache" / (jam_id + ".digest")};
}

}  // namespace kept::jam
