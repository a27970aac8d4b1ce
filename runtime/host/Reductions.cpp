#include "host/Reductions.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>

namespace gangway::runtime {
namespace {

template <typename T> constexpr bool IsComplex = false;
template <typename T> constexpr bool IsComplex<std::complex<T>> = true;
template <typename T> constexpr bool IsInteger = !IsComplex<T> && !std::is_floating_point_v<T>;

/// Visit(Zero, Offset) gets each number, with Zero of its type.
template <typename Visitor> void forEachNumber(TypeRef Element, std::size_t Bytes, Visitor Visit) {
  if (Element.size() == 0)
    return;
  Element.forEachRun(0, Bytes / Element.size(),
                     [&](TypeRef Type, std::size_t At, std::size_t Count) {
                       const auto VisitRun = [&](auto Zero) {
                         for (std::size_t Each = 0; Each < Count; ++Each)
                           Visit(Zero, At + (Each * sizeof Zero));
                       };
                       if (Type.row().kind != GANGWAY_TYPE_COMPLEX)
                         return withNumber(Type.row(), VisitRun);
                       withNumber(Type.part().row(), [&]<typename T>(T) {
                         if constexpr (std::is_floating_point_v<T>)
                           VisitRun(std::complex<T>());
                       });
                     });
}

bool isMaximum(gangway_operator Op) {
  return Op == GANGWAY_MAX || Op == GANGWAY_MAX_NUMBER || Op == GANGWAY_MAX_OR_NAN;
}
bool isMinimum(gangway_operator Op) {
  return Op == GANGWAY_MIN || Op == GANGWAY_MIN_NUMBER || Op == GANGWAY_MIN_OR_NAN;
}

template <typename T> T identityOf(gangway_operator Op) {
  if (Op == GANGWAY_MULTIPLY || Op == GANGWAY_LOGICAL_AND)
    return T(1);
  if constexpr (std::is_floating_point_v<T>) {
    if (Op == GANGWAY_MAX_NUMBER || Op == GANGWAY_MIN_NUMBER)
      return std::numeric_limits<T>::quiet_NaN();
    if (isMaximum(Op) || isMinimum(Op))
      return (isMaximum(Op) ? -1 : 1) * std::numeric_limits<T>::infinity();
  } else if constexpr (IsInteger<T>) {
    if (Op == GANGWAY_MAX || Op == GANGWAY_MIN)
      return Op == GANGWAY_MAX ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
    if (Op == GANGWAY_AND)
      return T(-1);
  }
  return T(0);
}

/// Integers wrap around, as they do on the device.
template <typename T> T combineIntegers(gangway_operator Op, T Left, T Right) {
  __extension__ using Wide = unsigned __int128;
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): only the low bits are kept.
  const auto First = static_cast<Wide>(Left), Second = static_cast<Wide>(Right);
  switch (Op) {
  case GANGWAY_ADD:
    return static_cast<T>(First + Second);
  case GANGWAY_MULTIPLY:
    return static_cast<T>(First * Second);
  case GANGWAY_AND:
    return static_cast<T>(First & Second);
  case GANGWAY_OR:
    return static_cast<T>(First | Second);
  default:
    return static_cast<T>(First ^ Second);
  }
}

template <typename T> T combineNumbers(gangway_operator Op, T Left, T Right) {
  if (Op == GANGWAY_LOGICAL_AND)
    return T(Left != T(0) && Right != T(0));
  if (Op == GANGWAY_LOGICAL_OR)
    return T(Left != T(0) || Right != T(0));
  if constexpr (std::is_floating_point_v<T>)
    if ((isMaximum(Op) || isMinimum(Op)) && std::isunordered(Left, Right))
      return std::isnan(Left) == (Op == GANGWAY_MAX_OR_NAN || Op == GANGWAY_MIN_OR_NAN) ? Left
                                                                                        : Right;
  if constexpr (!IsComplex<T>)
    if (isMaximum(Op) || isMinimum(Op))
      return isMaximum(Op) ? std::max(Left, Right) : std::min(Left, Right);
  if constexpr (IsInteger<T>)
    return combineIntegers(Op, Left, Right);
  else
    return Op == GANGWAY_MULTIPLY ? Left * Right : Left + Right;
}

} // namespace

void Reduction::fillWithIdentity(std::span<char> Values) const {
  forEachNumber(Element, Values.size(), [&]<typename T>(T, std::size_t Offset) {
    storeTo(&Values[Offset], identityOf<T>(Op));
  });
}

/// What no gang has changed is not touched: a loop with no trips may have no original.
void Reduction::combine(char *Total, std::span<const char> Part) const {
  forEachNumber(Element, Part.size(), [&]<typename T>(T, std::size_t Offset) {
    const T Value = loadFrom<T>(&Part[Offset]), Identity = identityOf<T>(Op);
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself, in any type.
    if (Value != Identity && (Value == Value || Identity == Identity))
      storeTo(Total + Offset, combineNumbers(Op, loadFrom<T>(Total + Offset), Value));
  });
}

double Reduction::magnitudeOf(std::span<const char> Values) const {
  double Largest = 0;
  forEachNumber(Element, Values.size(), [&]<typename T>(T, std::size_t Offset) {
    if constexpr (!IsInteger<T>)
      Largest = std::fmax(Largest, static_cast<double>(std::abs(loadFrom<T>(&Values[Offset]))));
  });
  return Largest;
}

} // namespace gangway::runtime
