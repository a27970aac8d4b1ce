// The data actions of OpenACC 3.4, section 2.7.2, for the items of one directive or routine.
//
// Entry finds or creates every item's mapping, and only then attaches pointers. Exit drops every
// reference, then copies out, and only then deletes. So the order of clauses does not matter, and
// data that is named twice behaves as the sum of its clauses.
#pragma once

#include "core/Context.h"

#include <span>

namespace gangway::runtime {

using Items = std::span<gangway_item>;

/// Every member needs the device's lock.
class Mapper {
public:
  Mapper(Context &C, Queue &Q, Scope &S) : C(C), Q(Q), S(S), Serial(++C.DirectiveCount) {}

  /// The start of a data construct or a compute region; sets each item's device addresses.
  void enterScope(Items All) { enter(All, &Mapping::StructuredCount); }
  /// The same for a region that reaches data through pointers and containers in memory.
  void enterScope(Items All, const gangway_reach &Reach);
  void leaveScope();

  void enterData(Items All);
  void exitData(Items All);
  void update(Items All);

private:
  using Counter = std::size_t Mapping::*;
  struct Extent {
    Range Host;
    bool IsZeroed;
    bool HasGaps;
  };

  void enter(Items All, Counter Count);
  unsigned enterFirst(Items Some, Items All, Counter Count);
  void completeEntry(Items All, unsigned Modifiers, Counter Count);
  void enterContainers(gangway_item &Item, Items All, Counter Count);
  void noteWays(Items Mapped);
  bool enterPresent(gangway_item &Item, Counter Count);
  bool createPlain(gangway_item &Item, Items Later, Counter Count);
  void leaveFastPath(Items All);
  void enterLast(Items All, Counter Count);
  void finishEntry(Items All, unsigned Modifiers);
  bool enterPartOfRecord(gangway_item &Item, Counter Count);
  bool enterPiecesOfArray(gangway_item &Item);
  void enterItem(gangway_item &Item, Items Later, Counter Count);
  Mapping *enterLevel(const Level &L, Items Later, Counter Count);
  Mapping *createFor(const Level &L, Items Later);
  Extent extendOver(const Level &L, Range Least, Items Later);
  void hold(const Level &L, Mapping &M, Counter Count);
  void watchLooseSections(Items All);
  /// Moves Data, which lies in M, along with the links in it.
  void transfer(Direction D, Mapping &M, const Section &Data, Label What);
  bool placeInMailbox(gangway_item &Item);
  void passValue(gangway_item &Item);
  void makeFirstPrivate(gangway_item &Item);
  void translateMembers(const gangway_item &Item, char *Copy);
  void notePassedThrough(const void *Pointer);

  // MapperExit.cpp has these.
  static Hold::Return returnOf(const Level &L);
  /// What moves for an item: a bare pointer stands for all of its block.
  static Section dataOf(const Level &L, const Mapping &M);
  void exitLevel(const Level &L, bool IsInner = false);
  void updateLevel(const Level &L);
  void copyOutAndDelete();
  void prefetch(Direction D, const Level &L);

  // InnerContainers.cpp has these.
  void enterInner(const gangway_item &Item, Items All, Counter Count);
  void refillRows(Items All);
  void exitContainers(const gangway_item &Item);
  void updateContainers(const gangway_item &Item);

  Context &C;
  Queue &Q;
  Scope &S;
  const std::uint64_t Serial;
  bool HasLast = false;    ///< Some item waits for the others to be mapped.
  bool AllowsLazy = false; ///< Its `create` items get no memory yet; see core/LazyBlocks.h.
};

} // namespace gangway::runtime
