// Properties of the small parts that everything else stands on.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/line_reader.h"
#include "core/posix.h"
#include "core/text.h"
#include "ledger/envelope.h"
#include "mcp/rate_limiter.h"
#include "mcp/relay_memory.h"

namespace kept {
namespace {

TEST(FileNames, SurviveJsonWhateverTheirBytes) {
  EXPECT_TRUE(rc::check([](const std::string& name) {
    Json entry;
    PutFileName(entry, "path", name);
    RC_ASSERT(GetFileName(ParseJson(DumpJson(entry)), "path") == name);
    RC_ASSERT(DecodePercent(EncodePercent(name)) == name);
    RC_ASSERT(Printable(name).find_first_of("\n\r\x1b") == std::string::npos);
  }));
}

TEST(DumpJson, WritesExactlyWhatTheLibraryWould) {
  EXPECT_TRUE(rc::check([](const std::string& bytes, std::int64_t whole, std::uint64_t size) {
    const auto plain = *rc::gen::container<std::string>(rc::gen::element('a', '"', '\\', '~', ' '));
    const Json value = {{bytes, {plain, whole, size, 120.5, nullptr, true, Json::array()}},
                        {plain + "!", {{"text", plain + bytes}, {"empty", Json::object()}}}};
    RC_ASSERT(DumpJson(value) == value.dump(-1, ' ', false, Json::error_handler_t::replace));
  }));
}

TEST(Envelope, OpensUntilAnyBitOfItChanges) {
  const SigningKey key = SigningKey::Generate();
  EXPECT_TRUE(rc::check([&](int value, bool in_body) {
    Signed statement = FromEnvelope(
        ToEnvelope(key, SignStatement(key, kReceiptType, Json::array(), {{"value", value}})));
    RC_ASSERT(OpenStatement(key, kReceiptType, statement).has_value());
    RC_ASSERT(!OpenStatement(key, kHeadType, statement).has_value());
    std::string& bytes = in_body ? statement.body : statement.signature;
    char& byte = bytes[*rc::gen::inRange<std::size_t>(0, bytes.size())];
    byte = static_cast<char>(byte ^ (1 << *rc::gen::inRange(0, 8)));
    RC_ASSERT(!OpenStatement(key, kReceiptType, statement).has_value());
  }));
}

TEST(RateLimiter, AllowsOneSecondsBurstAndThenItsRate) {
  EXPECT_TRUE(rc::check([] {
    const int rate = *rc::gen::inRange(1, 50);
    mcp::RateLimiter limiter(rate);
    int allowed = 0;
    for (int ms = 0; ms <= 3000; ++ms) {
      allowed +=
          limiter.Allow("a", {mcp::RateLimiter::TimePoint(std::chrono::milliseconds(ms))}) ? 1 : 0;
    }
    RC_ASSERT(allowed <= 4 * rate && allowed >= 4 * rate - 1);
    RC_ASSERT(limiter.Allow("another", mcp::RateLimiter::TimePoint(std::chrono::seconds(3))));
  }));
}

TEST(LineReader, GivesEachLineOrSaysThatItWasTooLong) {
  static constexpr std::size_t kLimit = 70'000;
  EXPECT_TRUE(rc::check([](bool final_break) {
    const auto sizes = *rc::gen::resize(
        6, rc::gen::container<std::vector<std::size_t>>(
               rc::gen::element<std::size_t>(1, 65'535, kLimit, kLimit + 1, 200'000)));
    std::string text;
    for (const std::size_t size : sizes) text += std::string(size, 'x') + '\n';
    if (!final_break && !text.empty()) text.pop_back();
    const Fd file(memfd_create("lines", MFD_CLOEXEC));
    WriteAll(file.get(), text);
    lseek(file.get(), 0, SEEK_SET);
    LineReader reader(file.get(), kLimit);
    for (const std::size_t size : sizes) {
      const LineReader::Line line = reader.Next().value();
      RC_ASSERT(line.too_long == (size > kLimit));
      RC_ASSERT(line.text.size() == (line.too_long ? 0 : size));
    }
    RC_ASSERT(!reader.Next().has_value());
  }));
}

TEST(RelayMemory, RepeatsTheHandshakeAndNeverACall) {
  mcp::RelayMemory memory;
  memory.NoteFromClient(mcp::RequestText(1, "initialize", Json::object()));
  memory.NoteFromClient(mcp::RequestText("two", "tools/call", Json::object()));
  EXPECT_TRUE(memory.IsForClient(mcp::ResultText(1, Json::object())));
  const std::vector<std::string> errors = memory.AbandonRequests();
  ASSERT_EQ(errors.size(), 1);
  EXPECT_EQ(ParseJson(errors[0])["id"], "two");
  ASSERT_EQ(memory.Replay().size(), 1);
  const Json replayed = ParseJson(memory.Replay()[0]);
  EXPECT_EQ(replayed["method"], "initialize");
  EXPECT_FALSE(memory.IsForClient(mcp::ResultText(replayed["id"], Json::object())));
}

}  // namespace
}  // namespace kept
