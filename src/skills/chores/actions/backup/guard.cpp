#include "chores/actions/backup/guard.h"

#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

Losses LossesIn(Errands& errands) {
  Rows emptied = errands.db().Query("SELECT count(*) FROM errands WHERE need = ? AND bytes = 0",
                                    static_cast<int>(Need::kChanged));
  emptied.Next();
  return {.changed = errands.Sum(Need::kChanged).files + errands.Sum(Need::kSuspect).files +
                     errands.Sum(Need::kLink).files,
          .emptied = emptied.Integer(0),
          .gone = errands.Sum(Need::kGone).files};
}

// What would take the place of something that is held must wait too.
void HoldUsurpers(Errands& errands) {
  Connection& db = errands.db();
  db.RunScript("CREATE INDEX errands_by_path ON errands (path)");
  errands.ForEach(Need::kGone, [&](const Errand& gone) {
    const std::string& path = gone.version.path;
    const std::string other = path.ends_with('/') ? WithoutSlash(path) : path + "/";
    db.Execute("UPDATE errands SET need = ? WHERE path >= ? AND path < ?",
               static_cast<int>(Need::kHeld), Blob{other},
               Blob{other.ends_with('/') ? Beyond(other) : other + '\0'});
  });
}

// A file that has come back since the last run is new to the catalogue, but has a copy to displace.
void ForEachReturned(const Index& index, Errands& errands,
                     const std::function<void(Errand&, const Version&)>& visit) {
  errands.ForEach(Need::kNew, [&](Errand& errand) {
    const std::vector<Version> versions = VersionsOf(index, errand.version.path);
    if (!versions.empty() && versions.front().IsFile() && !versions.front().was_renamed)
      visit(errand, versions.front());
  });
}

}  // namespace

std::string Losses::Words() const {
  Texts parts;
  for (const auto& [count, how] :
       {std::pair(changed - emptied, "changed"), {emptied, "emptied"}, {gone, "gone"}}) {
    if (count > 0)
      parts.push_back(
          fmt::format("{} {}", parts.empty() ? Count(count, "file") : std::to_string(count), how));
  }
  return JoinWords(parts, 3);
}

bool IsAlarming(const Losses& losses, std::int64_t files_before) {
  const std::int64_t lost = losses.Total();
  const auto is_over = [&](std::int64_t percent) { return lost * 100 >= files_before * percent; };
  return lost >= 500 || losses.emptied >= 10 || (lost >= 10 && is_over(30)) ||
         (lost >= 5 && is_over(90)) || (losses.changed >= 3 && losses.changed >= files_before);
}

std::optional<Losses> HoldIfAlarming(Disk& disk, int source, const Index& index, Errands& errands,
                                     std::int64_t files_before, std::int64_t accepted,
                                     const Work& work) {
  if (files_before == 0) return std::nullopt;
  ForEachReturned(index, errands, [&](Errand& errand, const Version& earlier) {
    if (errand.version.bytes > 0 || earlier.bytes == 0) return;
    errand.need = Need::kChanged;
    errands.Update(errand);
  });
  const auto is_too_many = [&] {
    const Losses losses = LossesIn(errands);
    if (accepted == 0) return IsAlarming(losses, files_before);
    return losses.Total() > accepted &&
           IsAlarming({.gone = losses.Total() - accepted}, files_before);
  };
  if (!is_too_many()) return std::nullopt;
  // A folder that was only touched, or was itself restored, has lost nothing.
  errands.ForEachPage(Need::kSuspect, [&](std::vector<Errand>& page) {
    HashSources(disk, source, page, work);
    for (Errand& errand : page) {
      errand.need = errand.version.sha256 == errand.was_sha256 ? Need::kRecopy : Need::kChanged;
      errands.Update(errand);
    }
  });
  if (!is_too_many()) return std::nullopt;
  const Losses losses = LossesIn(errands);
  HoldUsurpers(errands);
  ForEachReturned(index, errands, [&](Errand& errand, const Version& /*earlier*/) {
    errand.need = Need::kHeld;
    errands.Update(errand);
  });

  errands.db().Execute(
      "UPDATE errands SET need = ? WHERE need IN (?, ?) OR (need = ? AND was_sha256 <> '')",
      static_cast<int>(Need::kHeld), static_cast<int>(Need::kChanged),
      static_cast<int>(Need::kGone), static_cast<int>(Need::kLink));
  return losses;
}

}  // namespace kept::chores
