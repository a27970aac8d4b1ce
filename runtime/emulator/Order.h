// The order in which blocks and threads take their turns.
//
// CUDA promises none, so a correct kernel works in any. Counting upwards would hide the commonest
// fault, a missing barrier after thread 0 has written something; counting downwards would hide the
// one before thread 0 reads. So 0 goes in the middle: 5 3 1 0 2 4, and mirrored the next time.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <random>

namespace gangway::emulator {

class Permutation {
public:
  /// The fixed order.
  Permutation(std::uint64_t Count, bool Mirrored) : Count(Count), Mirrored(Mirrored) {}

  /// A random order that needs no table, since a grid may have billions of blocks.
  Permutation(std::uint64_t Count, std::mt19937_64 &Random)
      : Count(Count), Step(1 + Random() % Count), Shift(Random() % Count) {
    while (std::gcd(Step, Count) != 1)
      ++Step;
  }

  std::uint64_t operator[](std::uint64_t Turn) const {
    if (Step != 0)
      Turn = static_cast<std::uint64_t>((static_cast<__uint128_t>(Turn) * Step + Shift) % Count);
    if (Mirrored)
      Turn = Count - 1 - Turn;
    std::uint64_t Odd = Count / 2;
    return Turn < Odd ? 2 * (Odd - Turn) - 1 : 2 * (Turn - Odd);
  }

private:
  std::uint64_t Count;
  std::uint64_t Step = 0, Shift = 0;
  bool Mirrored = false;
};

/// Makes the choices of one launch. They depend on nothing but the seed.
class Order {
public:
  explicit Order(std::optional<std::uint64_t> Seed) {
    if (Seed)
      Random.emplace(*Seed);
  }

  bool isRandom() const { return Random.has_value(); }

  /// Consecutive values of `Round` give different orders.
  Permutation permute(std::uint64_t Count, std::uint64_t Round) {
    return Random ? Permutation(Count, *Random) : Permutation(Count, Round % 2 != 0);
  }

  /// A number below Count, which is 0 without a seed.
  std::uint64_t pick(std::uint64_t Count) { return Random ? (*Random)() % Count : 0; }

private:
  std::optional<std::mt19937_64> Random;
};

} // namespace gangway::emulator
