// Gives a region copies of the parts that are absent. Parts that touch share one block and one
// transfer, as the rows of
//
//   for (int i = 0; i < n; i++) rows[i] = buffer + i * m;
//
// do. So do a part and an implicit item that overlap, since kernels may reach the data both ways.
// Short rows from malloc lie close together, and go as one loose section, gaps and all. Only what
// the region may write goes back.
#pragma once

#include "parts/PartWalk.h"

namespace gangway::runtime {

class PartCopies {
public:
  PartCopies(Context &C, Queue &Q, Scope &S, const gangway_reach &Reach,
             std::vector<AbsentPart> Absent, std::uint64_t Serial)
      : C(C), Q(Q), S(S), Reach(Reach), Absent(std::move(Absent)), Serial(Serial) {}

  /// Maps and uploads the parts. The items of Implicit are yet to be mapped.
  void create(std::span<const gangway_item> Implicit);
  /// Once all the region's items are mapped, and its pointers set.
  void decideReturns(std::span<const gangway_item> All);

private:
  /// Bytes that must lie in one block: those of a part, or else of an item.
  struct Claim {
    Range Host;
    Address Pointer;
    const AbsentPart *Part;
  };

  void widenWhereLedInto(std::span<const gangway_item> Implicit);
  void joinShortRows();
  std::vector<Claim> listClaims(std::span<const gangway_item> Implicit) const;
  void createBlock(std::span<const Claim> Claims, Range Host);
  void refuseOtherName(const AbsentPart &Each) const;
  bool isWatched(const AbsentPart &Each) const;

  Context &C;
  Queue &Q;
  Scope &S;
  const gangway_reach &Reach;
  std::vector<AbsentPart> Absent;
  const std::uint64_t Serial;
  std::vector<Mapping *> Own; ///< The blocks that hold nothing but parts.
};

} // namespace gangway::runtime
