#pragma once

// Photos that a person picks on a page, on their way into a granted folder. Each is whole and named
// as soon as it has arrived, so a phone that goes to sleep loses only the one under way.

#include "chores/chore.h"
#include "core/crypto.h"

namespace kept::chores {

// One file, taken piece by piece. Nothing remains of one that is not finished.
class Arrival {
 public:
  Arrival(Disk& disk, Fd folder);
  Arrival(const Arrival&) = delete;
  Arrival& operator=(const Arrival&) = delete;
  ~Arrival();

  // It never throws: a failure waits for Finish.
  void Write(std::string_view piece);

 private:
  friend class Uploads;
  Disk& disk_;
  const Fd folder_;
  const std::string name_ = fmt::format("{}-{}", kArrivingPrefix, RandomHex(6));
  const Fd file_;
  Sha256 hasher_;
  std::int64_t bytes_ = 0;
  std::exception_ptr failure_;
};

struct PickedFile {
  std::string name;
  std::int64_t bytes = 0;
  std::optional<std::int64_t> modified_ms;
};

// Safe to share between threads. Each throws Error.
class Uploads {
 public:
  explicit Uploads(const Workshop& shop) : shop_(shop) {}

  // The kind of action that reads them all back, for one receipt.
  std::shared_ptr<ActionKind> MakeAction() const;

  // Gives "upload_id", and as "sizes_there" those of these sizes that some file in the folder has.
  Json Begin(const Caller& caller, const std::string& folder,
             const std::vector<std::int64_t>& sizes);
  // Whether it is there already, by a hash that the page made; it then need not be sent.
  bool SkipIfThere(const Caller& caller, const std::string& id, const PickedFile& file,
                   const std::string& sha256);
  std::shared_ptr<Arrival> Open(const Caller& caller, const std::string& id,
                                const PickedFile& file);
  // Gives its "status", added or already_there, and its "path".
  Json Finish(const Caller& caller, const std::string& id, const PickedFile& file,
              Arrival& arrival);
  // The receipt's id.
  std::string End(const Caller& caller, const std::string& id);
  // Those whose page has gone quiet get their receipts too.
  void EndAbandoned();

 private:
  struct Batch;
  std::shared_ptr<Batch> Find(const Caller& caller, const std::string& id);
  std::optional<Json> TwinOf(Batch& batch, const PickedFile& file, const std::string& sha256) const;

  const Workshop& shop_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Batch>> batches_;
};

}  // namespace kept::chores
