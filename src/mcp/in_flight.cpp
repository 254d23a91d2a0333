#include "mcp/in_flight.h"

#include <algorithm>

#include "core/crypto.h"
#include "mcp/jsonrpc.h"

namespace kept::mcp {
namespace {

constexpr std::ptrdiff_t kMaxRequestsPerCredential = 128;
constexpr std::chrono::minutes kPatienceWithPeople{5};

}  // namespace

InFlight::Ticket InFlight::Begin(const std::string& credential_id, const std::string& client,
                                 const Json& id) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(requests_, credential_id, &Request::credential_id) >=
      kMaxRequestsPerCredential) {
    throw RpcError(RpcCode::kRefused, "Too many calls are under way. Wait for some to end.", 429);
  }
  const auto ticket = requests_.insert(requests_.end(), {credential_id, client, id});
  if (stopping_) ticket->stop.request_stop();
  return ticket;
}

bool InFlight::End(Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  const bool wanted = !ticket->withdrawn;
  requests_.erase(ticket);
  return wanted;
}

void InFlight::Cancel(const std::string& client, const Json& id) {
  const auto matches = [&](const Request& held) { return held.client == client && held.id == id; };
  std::unique_lock lock(mutex_);
  if (std::ranges::count_if(requests_, matches) != 1) return;
  Request& request = *std::ranges::find_if(requests_, matches);
  request.withdrawn = true;
  const std::stop_source stop = request.stop;
  lock.unlock();
  stop.request_stop();
}

void InFlight::StopAll() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  const std::list<Request> requests = requests_;
  lock.unlock();
  for (const Request& request : requests) request.stop.request_stop();
}

std::optional<Json> InFlight::AwaitResponse(const std::string& client,
                                            const std::function<void(const std::string& id)>& send,
                                            const std::stop_token& stop) {
  const std::string id = NewId("ask");
  std::unique_lock lock(mutex_);
  const auto slot = awaited_.try_emplace({client, id}).first;
  lock.unlock();
  send(id);
  lock.lock();
  delivered_.wait_for(lock, stop, kPatienceWithPeople, [&] { return slot->second.has_value(); });
  return std::move(awaited_.extract(slot).mapped());
}

void InFlight::Deliver(const std::string& client, const Json& id, Json response) {
  if (!id.is_string()) return;
  const std::scoped_lock lock(mutex_);
  const auto slot = awaited_.find({client, id.get<std::string>()});
  if (slot == awaited_.end()) return;
  slot->second = std::move(response);
  delivered_.notify_all();
}

}  // namespace kept::mcp
