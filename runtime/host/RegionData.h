// The data that a region can reach, as the device had it before and after its kernels.
//
// The host's own copies may be stale on purpose, so they are never compared. They are set aside
// while the host's version of the region runs on the device's inputs, and then put back.
#pragma once

#include "core/Context.h"
#include "host/Values.h"

#include <map>
#include <set>

namespace gangway::runtime {

/// A name and a type for some of a piece.
struct View {
  std::string Name;
  TypeRef Type;
  Address Base;   ///< Of the object, or of element 0.
  bool IsPointee; ///< It has any number of elements.
};

/// A present block, or a variable that is in none.
struct Piece {
  Range Host;
  const char *OnDevice = nullptr;
  std::vector<char> Before, After, SetAside;
  std::map<Address, View> Views; ///< By Base. What is compared.
};

class RegionData {
public:
  /// These two need the device's lock, and idle queues.
  RegionData(Context &C, const gangway_comparison &Region, const gangway_item *Items);
  void takeResults();

  void giveInputsToHost();
  void restoreHost();

  /// Why the host cannot run the region; empty if it can.
  std::string Obstacle;
  std::deque<Piece> Pieces;

private:
  struct Lead {
    Piece *Within;
    View Seen;
  };

  void addVariable(const gangway_variable &Variable, TypeRef Type, const gangway_item *Items);
  Piece &pieceFor(const Mapping &M);
  void download(const Piece &From, std::vector<char> &To);
  void addView(Piece &Within, View Seen);
  void followPointers(const Lead &Next);
  void followPointer(Piece &Within, Address Slot, TypeRef Pointee, const std::string &Name);
  void keepHostValue(Range Variable);

  Context &C;
  std::map<const Mapping *, Piece *> Blocks;
  std::map<Address, const Mapping *> StatedTargets; ///< By the address of a pointer variable.
  std::set<std::pair<const Piece *, unsigned>> Followed;
  std::deque<Lead> Leads;
  std::set<Address> Translated;
};

/// The objects of Seen that lie wholly in Bytes.
Range wholeObjects(const View &Seen, Range Bytes);
/// "cells[3].mass", for the number or pointer at Place.
std::string nameAt(const View &Seen, Address Place);

} // namespace gangway::runtime
