// The permutation at full speed, for programs under ASan, which would spend half their time in it.
// It uses fixed places of one array, and the part `basics` runs it under the sanitizers.
#include <ringfence/symmetric/keccak.hpp>

template void ringfence::Keccak<>::permute_some<1>(std::uint64_t*, std::size_t) noexcept;
template void ringfence::Keccak<>::permute_some<2>(std::uint64_t*, std::size_t) noexcept;
template void ringfence::Keccak<>::permute_some<4>(std::uint64_t*, std::size_t) noexcept;
template void ringfence::Keccak<>::permute_some<8>(std::uint64_t*, std::size_t) noexcept;
