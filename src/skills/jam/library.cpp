#include "jam/library.h"

#include "core/crypto.h"
#include "core/posix.h"
#include "core/text.h"
#include "household/folders.h"

namespace kept::jam {
namespace {

constexpr std::size_t kTakesInMemory = 4;
constexpr std::size_t kMaxMarkers = 2000;
constexpr const char* kIncoming = "incoming";

bool IsReady(const auto& reading, std::chrono::milliseconds within = {}) {
  return reading.wait_for(within) == std::future_status::ready;
}

void AddMarker(Jam& jam, const Marker& marker) {
  const auto same = std::ranges::find_if(
      jam.markers, [&](const Marker& held) { return std::abs(*held.t - *marker.t) < 0.05; });
  if (same != jam.markers.end()) {
    same->kind = std::max(*same->kind, *marker.kind);
  } else if (jam.markers.size() < kMaxMarkers) {
    jam.markers.push_back(marker);
  }
}

}  // namespace

Library::Library(Database& database, std::filesystem::path data_folder, const Clock& clock,
                 OnChange on_change)
    : data_folder_(std::move(data_folder)),
      clock_(clock),
      on_change_(std::move(on_change)),
      database_(database),
      jams_(database, "jams") {
  std::filesystem::remove_all(data_folder_ / kIncoming);
}

std::vector<Jam> Library::List(const std::string& household) const {
  std::vector<Jam> jams = jams_.List(household);
  std::ranges::reverse(jams);
  return jams;
}

Jam Library::Get(const std::string& household, const std::string& jam_id) const {
  if (auto jam = jams_.Get(household, jam_id)) return std::move(*jam);
  throw Error(Fault::kNotFound, "There is no jam {}.", Shorten(jam_id, 100))
      .Coded("no_jam")
      .Worded("That jam is gone.")
      .Hint("Begin one with start_session.")
      .Spoken("That jam is gone.");
}

bool Library::IsRecording(const Jam& jam) const {
  return jam.file.empty() && !jam.is_stopped && !jam.is_expired &&
         clock_.Now() - FromMillis(jam.added_to_ms) < std::chrono::seconds(kSilentSeconds);
}

Jam Library::Begin(const Caller& maker, Jam jam, const Fetch& fetch) {
  jam.id = NewId("jam");
  jam.created_ms = jam.added_to_ms = ToMillis(clock_.Now());
  jam.made_by = maker.member_name;
  jam.maker_id = maker.member_id;
  jam.is_on_a_page = maker.channel == Channel::kBrowser;
  CreatePrivateFolder(FilesOf(maker.household, jam.id).folder);
  jams_.Put(maker.household, jam.id, jam);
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
  if (ToJson(jam) == before) return jam;
  jams_.Put(household, jam_id, jam);
  db.Commit();
  on_change_(household, kSkill);
  return jam;
}

Jam Library::RecordProgress(const std::string& household, const std::string& jam_id,
                            const Take& take, bool is_addition) {
  return Update(household, jam_id, [&](Jam& jam) {
    jam.material = take.material();
    jam.duration = take.duration();
    jam.last_sound = take.last_sound();
    if (!take.warning().empty()) jam.warning = take.warning();
    if (take.performance()) {
      for (const double at : take.performance()->markers) AddMarker(jam, {at});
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

void Library::Erase(const std::string& household, const std::string& jam_id, bool keep_moments) {
  // From here on nothing is added or read. Then whatever is under way is waited for.
  const Jam jam = Update(household, jam_id, [](Jam& stored) { stored.is_expired = true; });
  std::list<std::pair<std::string, Reading>> held;
  {
    const std::scoped_lock lock(takes_mutex_);
    const auto found = std::ranges::find(takes_, jam_id, [](auto& take) { return take.first; });
    if (found != takes_.end()) held.splice(held.end(), takes_, found);
  }
  for (const auto& [id, reading] : held) reading.wait();
  const TakeFiles files = FilesOf(household, jam_id);
  std::filesystem::remove_all(files.folder);
  std::filesystem::remove(files.cache);
  if (keep_moments && !jam.moments.empty()) return;
  for (const Moment& moment : jam.moments)
    std::filesystem::remove(MomentsOf(household) / moment.name);

  jams_.Remove(household, jam_id);
  on_change_(household, kSkill);
}

Library::Reading Library::Read(const std::string& household, const Jam& jam, const Fetch& fetch) {
  if (jam.is_expired) {
    throw Error(Fault::kConflict, "The recording of {} is gone. Only its kept moments remain.",
                jam.name)
        .Plain();
  }
  const std::scoped_lock lock(takes_mutex_);
  const auto found = std::ranges::find(takes_, jam.id, [](auto& take) { return take.first; });
  if (found != takes_.end()) {
    takes_.splice(takes_.begin(), takes_, found);
    return found->second;
  }
  MakeRoom();
  auto task = std::make_shared<std::packaged_task<std::shared_ptr<Take>()>>([=, this] {
    const TakeFiles files = FilesOf(household, jam.id);
    if (fetch) fetch(files.folder / jam.file);
    auto take = std::make_shared<Take>(files, jam, closing_.get_token());
    RecordProgress(household, jam.id, *take, false);
    take->scores();
    return take;
  });
  takes_.emplace_front(jam.id, task->get_future());
  readers_.Post([task] { (*task)(); });
  return takes_.front().second;
}

// A take that is in use stays, so that no jam is ever in memory twice.
void Library::MakeRoom() {
  std::size_t place = 0;
  std::erase_if(takes_, [&](const auto& take) {
    if (!IsReady(take.second)) return false;
    try {
      return take.second.get().use_count() == 1 && ++place >= kTakesInMemory;
    } catch (const std::exception&) {
      return true;
    }
  });
}

Hearing Library::Hear(const std::string& household, const Jam& jam) {
  return Hearing(Read(household, jam).get());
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

TakeFiles Library::FilesOf(const std::string& household, const std::string& jam_id) const {
  return {FolderOf(household) / jam_id, data_folder_ / "cache" / jam_id};
}

}  // namespace kept::jam
