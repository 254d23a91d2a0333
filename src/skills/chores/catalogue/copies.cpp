#include "chores/catalogue/copies.h"

namespace kept::chores {
namespace {

Copy CopyIn(const Rows& rows) { return {rows.Text(0), EncodeHex(rows.Text(1)), rows.Integer(2)}; }

}  // namespace

std::optional<Copy> CopyAt(const Index& index, std::string_view place) {
  Rows rows = index.db().Query("SELECT * FROM copies WHERE place = ?", Blob{place});
  return rows.Next() ? std::optional(CopyIn(rows)) : std::nullopt;
}

std::string SpellingOf(const Index& index, const std::string& place) {
  if (HoldsCopies(index, place)) return place;
  const std::string folded = FoldCase(place);
  Rows rows = index.db().Query(
      "SELECT substr(place, 1, ?1) FROM copies WHERE length(place) = ?1 OR substr(place, ?1 + 1, "
      "1) "
      "= CAST('/' AS BLOB)",
      std::ssize(place));
  while (rows.Next()) {
    if (FoldCase(rows.Text(0)) == folded) return rows.Text(0);
  }
  return place;
}

bool HoldsCopies(const Index& index, const std::string& place) {
  return CopyAt(index, place) || index.db()
                                     .Query("SELECT 1 FROM copies WHERE place > ? AND place < ?",
                                            Blob{place + "/"}, Blob{Beyond(place + "/")})
                                     .Next();
}

Texts PlacesOf(const Index& index, std::string_view sha256) {
  // A thousand empty files are a thousand copies of each other, and a few are enough.
  constexpr int kMostPlaces = 8;
  Texts places;
  Texts faulty;
  Rows rows = index.db().Query(
      "SELECT place, fault FROM copies WHERE substr(sha256, 1, 4) = substr(?1, 1, 4) AND sha256 = "
      "?1",
      Blob{Packed(sha256)});
  while (places.size() < kMostPlaces && rows.Next()) {
    Texts& kind = rows.Text(1).empty() ? places : faulty;
    if (kind.size() < kMostPlaces) kind.push_back(rows.Text(0));
  }
  Append(places, faulty);
  return places;
}

void NoteRead(const Index& index, std::string_view place, Instant when, std::string_view fault) {
  index.db().Execute("UPDATE copies SET read_ms = ?, fault = ? WHERE place = ?", ToMillis(when),
                     fault, Blob{place});
}

void DistrustFaulty(const Index& index) {
  if (CountFaulty(index) == 0) return;
  index.db().Execute(
      "UPDATE versions SET copy_stamp = '' WHERE copy_stamp <> '' AND sha256 IN "
      "(SELECT sha256 FROM copies WHERE fault <> '')");
}

std::int64_t CountFaulty(const Index& index) {
  Rows rows = index.db().Query("SELECT count(*) FROM copies WHERE fault <> ''");
  return rows.Next() ? rows.Integer(0) : 0;
}

void ForEachFaulty(const Index& index, const std::function<void(const Copy&)>& visit) {
  for (Rows rows = index.db().Query("SELECT * FROM copies WHERE fault <> ''"); rows.Next();)
    visit(CopyIn(rows));
}

}  // namespace kept::chores
