// What every use of libcrypto needs: owners, algorithms that are fetched once, and its error queue.
#pragma once

#include "ringfence/hybrid/detail/prerequisites.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <atomic>
#include <memory>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on

#include "ringfence/core/secret.hpp"

namespace ringfence::detail::hybrid {

/// libcrypto wipes the keys in what it frees.
struct Free {
  void operator()(EVP_CIPHER* object) const noexcept { EVP_CIPHER_free(object); }
  void operator()(EVP_CIPHER_CTX* object) const noexcept { EVP_CIPHER_CTX_free(object); }
  void operator()(EVP_KDF* object) const noexcept { EVP_KDF_free(object); }
  void operator()(EVP_KDF_CTX* object) const noexcept { EVP_KDF_CTX_free(object); }
  void operator()(EVP_MAC* object) const noexcept { EVP_MAC_free(object); }
  void operator()(EVP_MAC_CTX* object) const noexcept { EVP_MAC_CTX_free(object); }
  void operator()(EVP_PKEY* object) const noexcept { EVP_PKEY_free(object); }
  void operator()(EVP_PKEY_CTX* object) const noexcept { EVP_PKEY_CTX_free(object); }
};

template <class T>
using Owned = std::unique_ptr<T, Free>;

/// An algorithm that all threads share. It is never freed, since a destructor could run after
/// libcrypto's own cleanup. A fetch that fails gives null, and the next use tries again.
template <class T>
class Fetched {
 public:
  T* get(auto fetch) noexcept {
    T* known = object_.load(std::memory_order_acquire);
    if (known != nullptr) return known;
    Owned<T> fresh(fetch());
    return object_.compare_exchange_strong(known, fresh.get()) ? fresh.release() : known;
  }

 private:
  std::atomic<T*> object_{nullptr};
};

/// Removes from the thread's error queue whatever libcrypto adds during its life.
class ErrorMark {
 public:
  ErrorMark() noexcept { ERR_set_mark(); }
  ErrorMark(const ErrorMark&) = delete;
  ErrorMark& operator=(const ErrorMark&) = delete;
  ~ErrorMark() { ERR_pop_to_mark(); }
};

inline Status libcrypto_status(bool succeeded) noexcept {
  return succeeded ? Status::ok : Status::libcrypto_failure;
}

/// A parameter that libcrypto only reads.
inline OSSL_PARAM parameter(const char* name, Bytes value) noexcept {
  return OSSL_PARAM_construct_octet_string(name, const_cast<u8*>(value.data()), value.size());
}

}  // namespace ringfence::detail::hybrid
