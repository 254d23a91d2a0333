#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;
struct evp_pkey_st;

namespace kept {

class Sha256 {
 public:
  Sha256();
  void Add(std::string_view bytes);
  // Lower-case hex. The hasher is spent afterwards.
  std::string Finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string Sha256Hex(std::string_view bytes);
std::string HmacHex(std::string_view key, std::string_view message);
// Deliberately slow, for short secrets such as a PIN.
std::string StretchHex(std::string_view secret, std::string_view salt);
bool EqualInConstantTime(std::string_view a, std::string_view b);

std::string RandomHex(std::size_t bytes);
// "plan_9f2c…": unique, and no secret.
std::string NewId(std::string_view prefix);

std::string EncodeBase64(std::string_view bytes);
// Takes the standard and the URL alphabet.
std::optional<std::string> DecodeBase64(std::string_view text);

// An Ed25519 key pair. Safe to share between threads.
class SigningKey {
 public:
  static SigningKey Generate();
  // Throws Error(kFailed) when `pem` holds no private key.
  static SigningKey FromPem(std::string_view pem);

  std::string PrivatePem() const;
  std::string PublicPem() const;
  std::string Sign(std::string_view message) const;
  bool Verify(std::string_view message, std::string_view signature) const;

 private:
  explicit SigningKey(evp_pkey_st* key);
  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace kept
