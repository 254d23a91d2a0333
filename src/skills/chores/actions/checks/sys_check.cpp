#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <cmath>

#include "chores/kinds.h"
#include "core/binding.h"
#include "core/limits.h"
#include "core/text.h"

namespace kept::chores {
namespace {

struct SysCheckArgs {
  Field<std::optional<std::string>, "A folder on the disk.", 1, kMaxPathLength> path;
};
BOOST_DESCRIBE_STRUCT(SysCheckArgs, (), (path))

struct DiskUse {
  std::int64_t total_bytes = 0;
  std::int64_t used_bytes = 0;
  std::int64_t free_bytes = 0;
  std::int64_t used_percent = 0;
};
BOOST_DESCRIBE_STRUCT(DiskUse, (), (total_bytes, used_bytes, free_bytes, used_percent))

Json Platform() {
  utsname names{};
  struct sysinfo info {};
  CheckCall(uname(&names), "name the system");
  CheckCall(sysinfo(&info), "look at the system");
  return {{"system", names.sysname},
          {"release", names.release},
          {"machine", names.machine},
          {"cpus", get_nprocs()},
          {"memory_bytes", std::uint64_t{info.totalram} * info.mem_unit},
          {"uptime_seconds", info.uptime}};
}

class SysCheck final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    auto args = FromJson<SysCheckArgs>(request.args, request.place);
    if (*args.path) args.path = shop_.ExistingFolder(request.household, **args.path);
    return {{.kind = kSysCheck,
             .summary = fmt::format("Check {}.", DiskName(request.household, args)),
             .speech = "check the disk",
             .args = ToJson(args),
             .preview = ToJson(args),
             .needs_approval = false}};
  }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const auto args = FromJson<SysCheckArgs>(action.draft.args);
    const DiskUse use = Measure(action);
    Outcome outcome{.evidence = ToJson(use)};
    outcome.evidence.update({{"path", args.path->value_or("/")}, {"platform", Platform()}});
    outcome.speech =
        fmt::format("There is {} free on {}, which is {} percent full.", HumanBytes(use.free_bytes),
                    DiskName(action.household, args), use.used_percent);
    outcome.summary = fmt::format("{} of {} free on {} ({}% used).", HumanBytes(use.free_bytes),
                                  HumanBytes(use.total_bytes), DiskName(action.household, args),
                                  use.used_percent);
    return outcome;
  }

  Finding Verify(const Action& action, Look look, const Work& /*work*/) override {
    const DiskUse now = Measure(action);
    const Json& then = action.outcome->evidence;
    Finding finding{.not_proven = {"That the disk is healthy."}};
    if (look == Look::kAgain) finding.evidence["check"] = ToJson(now);
    // Other programs write all the time, so two readings need only be close.
    const std::int64_t drift = std::abs(now.free_bytes - then.at("free_bytes").get<std::int64_t>());
    if (drift <= now.total_bytes / 20) {
      finding.proof = Proof::kProven;
    } else {
      finding.summary =
          fmt::format("That reading no longer holds: {} is free now.", HumanBytes(now.free_bytes));
      finding.speech = finding.summary;
    }
    return finding;
  }

 private:
  std::string DiskName(const std::string& household, const SysCheckArgs& args) const {
    if (!*args.path) return "this computer's main disk";
    return "the disk that holds " + shop_.folders.NameFor(household, **args.path);
  }

  // With no path it measures the root file system, which tells nothing of any file.
  DiskUse Measure(const Action& action) const {
    const auto args = FromJson<SysCheckArgs>(action.draft.args);
    const Fd folder = *args.path ? shop_.Open(action.household, **args.path) : OpenAbsolute("/");
    struct statvfs info {};
    CheckCall(fstatvfs(folder.get(), &info), "look at the disk");
    const auto bytes = [&](std::uint64_t blocks) {
      return static_cast<std::int64_t>(blocks * info.f_frsize);
    };
    DiskUse use{bytes(info.f_blocks), bytes(info.f_blocks - info.f_bfree), bytes(info.f_bavail)};
    // As df reckons it: of the space that ordinary users can have, rounded up.
    const std::int64_t usable = std::max<std::int64_t>(use.used_bytes + use.free_bytes, 1);
    use.used_percent = std::llround(
        std::ceil(100.0 * static_cast<double>(use.used_bytes) / static_cast<double>(usable)));
    return use;
  }
};

}  // namespace

std::shared_ptr<Chore> MakeSysCheck(const Workshop& shop) {
  return std::make_shared<SysCheck>(shop, kSysCheck, "path?");
}

}  // namespace kept::chores
