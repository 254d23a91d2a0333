#pragma once

#include <string>

namespace kept {

struct AgendaFlags {
  std::string ics;
  std::string zone;
  std::string from;
  std::string to;
};

// `kept agenda`: prints what a calendar file holds between two local midnights. Events that cannot
// be read are named on standard error. Throws Error(kInvalid).
void PrintAgenda(const AgendaFlags& flags, bool json);

}  // namespace kept
