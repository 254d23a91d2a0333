#pragma once

namespace kept::connectors {

// An open line to an outside service.
class Remote {
 public:
  virtual ~Remote() = default;

  // Called before an action is verified. Throws Error(kFailed) if nothing can be read back now.
  virtual void BeginReadBack() {}
};

}  // namespace kept::connectors
