// Stops the compiler with one sentence if the headers cannot work here.
//
// After an #error it would go on, for a thousand lines. A file that is missing ends the run, so
// each sentence is written as the name of one.
#pragma once

#if !defined(__GNUC__) && !defined(__clang__)
#include "ringfence needs g++ or clang, whose inline assembly it uses for its barriers"
#elif __cplusplus < 202002L
#include "ringfence needs C++20: compile with -std=c++20 or later"
#elif defined(Status)
#include "A macro, such as Xlib's, has taken ringfence's name Status: #undef Status before this"
#elif defined(Bytes) || defined(Secret) || defined(Zq) || defined(Poly)
#include "A macro has taken ringfence's name Bytes, Secret, Zq or Poly: #undef it"
#elif defined(Shape) || defined(Cyclic) || defined(Negacyclic) || defined(Trinomial)
#include "A macro has taken ringfence's name Shape, Cyclic, Negacyclic or Trinomial: #undef it"
#elif defined(NTT) || defined(Spectrum) || defined(Engine) || defined(Terms)
#include "A macro has taken ringfence's name NTT, Spectrum, Engine or Terms: #undef it"
#elif defined(Checksum) || defined(Carried) || defined(Portable) || defined(Auto)
#include "A macro has taken ringfence's name Checksum, Carried, Portable or Auto: #undef it"
#elif defined(Keccak) || defined(Shake) || defined(Sha3) || defined(Sha2)
#include "A macro has taken ringfence's name Keccak, Shake, Sha3 or Sha2: #undef it"
#elif defined(Fast) || defined(Low) || defined(Default) || defined(Prehash)
#include "A macro has taken ringfence's name Fast, Low, Default or Prehash: #undef it"
#elif defined(Message) || defined(Ciphertext) || defined(Signature) || defined(Stream)
#include "A macro has taken ringfence's name Message, Ciphertext, Signature or Stream: #undef it"
#elif defined(Masks) || defined(Shared) || defined(Boolean) || defined(Arithmetic)
#include "A macro has taken ringfence's name Masks, Shared, Boolean or Arithmetic: #undef it"
#elif defined(ok) || defined(sign) || defined(verify) || defined(wipe)
#include "A macro has taken ringfence's name ok, sign, verify or wipe: #undef it"
#endif
