#include "data/Lookup.h"

#include "core/HostAccess.h"
#include "core/Pages.h"

namespace gangway::runtime {
namespace {

Mapping *findPart(Context &C, const Level &L) {
  const Range Wanted = L.Data.Span;
  Mapping *Part = C.Table.findOverlapping(Wanted);
  if (!Part)
    return nullptr;
  if (!(L.Item.modifiers & (GANGWAY_IMPLICIT | GANGWAY_POINTER)))
    C.failAbout(Error::PartlyPresent, L.Item.name, Wanted, "is only partly present on the device");
  if (isInferred(L.Item) && !(L.Item.modifiers & (GANGWAY_LOOSE | GANGWAY_RECORD)))
    warnOfExcess(L.Item.name, *Part);
  // Inferred bounds may reach into a neighbouring array.
  if (L.Item.modifiers & GANGWAY_POINTER)
    if (Mapping *Own = C.Table.findTarget(addressOf(L.Base)); Own && Own->Host.overlaps(Wanted))
      return Own;
  if (Part->Host.End < Wanted.End && C.Table.findOverlapping({Part->Host.End, Wanted.End}))
    C.failAbout(Error::PartlyPresent, L.Item.name, Wanted,
                "is present on the device in separate pieces, but a kernel needs it in one");
  return Part;
}

} // namespace

void warnOfExcess(const char *Name, const Mapping &Present) {
  warnOnce(format("the region uses more of '%s' than the '%s' that is present on the device, so "
                  "the results may be wrong",
                  Name, Present.Name));
}

void refuseWildSection(Context &C, const Level &L) {
  const Range Host = L.Data.Span;
  // Asking costs two system calls. A short section is left to fault when it is copied.
  if (L.Item.action != GANGWAY_CREATE && Host.bytes() >= MiB && !hasReadableEnds(Host) &&
      C.Dev.kindOf(pointerTo(Host.Begin)) == MemoryKind::Pageable)
    HostAccess(Label(L.Item), Host, Direction::ToDevice).refuse(Host.End - 1);
}

void refuseGaps(Context &C, const Level &L, const Mapping &M, const Section &Data) {
  if (!M.Unnamed.empty() && M.Unnamed.overlaps(Data))
    C.failAbout(Error::PartlyPresent, L.Item.name, Data.Span,
                format("is only partly present on the device: it reaches into the gaps of '%s'; "
                       "name both sections in one directive, or map whole rows",
                       M.Name));
}

Mapping *lookUp(Context &C, const Level &L) {
  if (!L.Base)
    return nullptr;
  if (isBarePointer(L.Item))
    return L.Item.modifiers & GANGWAY_FORWARDS ? C.Table.findTarget(addressOf(L.Base))
                                               : C.Table.findTargetOrEnd(addressOf(L.Base));
  if (L.Data.Span.empty()) {
    Mapping *M = C.Table.findTarget(addressOf(L.Base));
    return M ? M : C.Table.find(L.Data.Span.Begin);
  }
  Mapping *M = C.Table.findContaining(L.Data.Span);
  return M ? M : findPart(C, L);
}

bool needsNoCopy(Context &C, const Level &L) {
  if (!L.Base)
    return true;
  if (isBarePointer(L.Item))
    return C.isShared(L.Base);
  return L.Data.Span.empty() ||
         (!(L.Item.modifiers & GANGWAY_CAPTURE) && C.isShared(pointerTo(L.Data.Span.Begin)));
}

Mapping *findMapping(Context &C, const Level &L) {
  Mapping *M = lookUp(C, L);
  if (areDetailsObserved()) [[unlikely]]
    announce({.Kind = ActivityKind::Lookup,
              .Name = L.Item.name,
              .Bytes = L.Data.Span.bytes(),
              .Host = pointerTo(L.Data.Span.Begin),
              .OnDevice = M ? M->translate(L.Data.Span.Begin) : nullptr});
  return M;
}

void failAbsent(Context &C, const Level &L) {
  if (isBarePointer(L.Item))
    C.failAbout(Error::NotPresent, L.Item.name, rangeOf(L.Base, 0),
                format("points to data that is not present on the device, and its extent is not "
                       "known; add a clause such as copy(%s[0:length])",
                       L.Item.name));
  C.failAbout(Error::NotPresent, L.Item.name, L.Data.Span, "is not present on the device");
}

} // namespace gangway::runtime
