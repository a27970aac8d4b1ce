// The device fuses multiplies with adds, has its own math library and adds up in another order. So
// by default two real numbers agree if the first half of their digits do, or if they are both lost
// in the rounding of the largest result in their array.
#include "host/Differences.h"

#include "core/Settings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace gangway::runtime {
namespace {

/// Of the largest result in an array.
constexpr double NoiseInUlps = 256;

bool applyOption(std::string_view Option, CompareSettings &Result) {
  const std::size_t Equals = Option.find('=');
  const std::string_view Name = Option.substr(0, Equals);
  if (Equals == std::string_view::npos) {
    Result.Stops |= Name == "stop";
    Result.Summarizes |= Name == "summary";
    Result.IsDisabled |= Name == "disable";
    return Name == "stop" || Name == "summary" || Name == "disable" || Name == "ieee" ||
           Name == "verbose" || Name.empty();
  }
  const std::optional<std::size_t> Number = parseNumber(Option.substr(Equals + 1));
  if (!Number)
    return false;
  if (Name == "abs" || Name == "rel")
    (Name == "abs" ? Result.Absolute : Result.Relative) =
        std::pow(10.0, -static_cast<double>(*Number));
  else if (Name == "ulp")
    Result.Ulps = *Number;
  else if (Name == "report")
    Result.MostReports = *Number;
  else
    return false;
  return true;
}

CompareSettings readCompareSettings() {
  CompareSettings Result;
  for (const auto Word : std::views::split(settings().CompareOptions, ','))
    if (const std::string Option(Word.begin(), Word.end()); !applyOption(Option, Result))
      warn(format("ignoring the comparison option '%s': expected abs=N, rel=N, ulp=N, report=N, "
                  "stop, summary or disable",
                  Option.c_str()));
  return Result;
}

template <typename T> std::string spell(T Value) {
  if constexpr (std::is_floating_point_v<T>)
    return format("%.*Lg", std::numeric_limits<T>::max_digits10, static_cast<long double>(Value));
  else if constexpr (std::numeric_limits<T>::is_signed)
    return std::to_string(static_cast<long long>(Value));
  else
    return std::to_string(static_cast<unsigned long long>(Value));
}

class ViewComparer {
public:
  ViewComparer(const Piece &Data, const View &Seen, Range Objects, const Sums &Terms)
      : Data(Data), Seen(Seen), Objects(Objects), Terms(Terms) {}

  /// Empty if nothing differs.
  std::string run() {
    if (Objects.empty() ||
        std::memcmp(pointerTo(Objects.Begin), in(Data.After, Objects.Begin), Objects.bytes()) == 0)
      return "";
    forEachNumber([&]<typename T>(T, Address Place) {
      if constexpr (std::is_floating_point_v<T>)
        if (const T Value = loadFrom<T>(pointerTo(Place));
            std::isfinite(Value) && wasWritten<T>(Place))
          Largest = std::max<long double>(Largest, std::abs(Value));
    });
    forEachNumber([&]<typename T>(T, Address Place) { compare<T>(Place); });
    if (Differing > 1)
      First += format(" (%zu of its %zu numbers differ)", Differing, Count);
    return First;
  }

private:
  const char *in(const std::vector<char> &Copy, Address Place) const {
    return &Copy[Place - Data.Host.Begin];
  }

  /// What the region left alone may be garbage, of any size.
  template <typename T> bool wasWritten(Address Place) const {
    return std::memcmp(pointerTo(Place), in(Data.Before, Place), sizeof(T)) != 0;
  }

  template <typename Visitor> void forEachNumber(Visitor Visit) const {
    Seen.Type.forEachRun(Objects.Begin, Objects.bytes() / Seen.Type.size(),
                         [&](TypeRef Type, Address Place, std::size_t Length) {
                           const bool IsComplex = Type.row().kind == GANGWAY_TYPE_COMPLEX;
                           const Address End = Place + (Length * Type.size());
                           withNumber((IsComplex ? Type.part() : Type).row(), [&](auto Zero) {
                             for (; Place < End; Place += sizeof Zero)
                               Visit(Zero, Place);
                           });
                         });
  }

  template <typename T> void compare(Address Place) {
    ++Count;
    // The device may never have been given a valid bool.
    using Stored = std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>;
    const auto OnHost = loadFrom<Stored>(pointerTo(Place));
    const auto OnDevice = loadFrom<Stored>(in(Data.After, Place));
    if (OnHost == OnDevice || agree(OnHost, OnDevice, Place) || ++Differing > 1)
      return;
    First = "'" + nameAt(Seen, Place) + "' is " + spell(OnDevice) + " on the device and " +
            spell(OnHost) + " on the host";
  }

  template <typename T> bool agree(T OnHost, T OnDevice, Address Place) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(OnHost) || !std::isfinite(OnDevice))
        return std::isnan(OnHost) && std::isnan(OnDevice);
      // The device may have been asked to compute a long double as a double.
      const long double Epsilon = std::max<long double>(std::numeric_limits<T>::epsilon(),
                                                        std::numeric_limits<double>::epsilon());
      const long double Size = std::max(std::abs(OnHost), std::abs(OnDevice));
      return std::abs(static_cast<long double>(OnHost) - OnDevice) <=
             tolerance(Size, Epsilon) + (std::sqrt(Epsilon) * termsAt(Place));
    }
    return false;
  }

  long double tolerance(long double Size, long double Epsilon) const {
    const CompareSettings &Given = compareSettings();
    if (!Given.Absolute && !Given.Relative && !Given.Ulps)
      return (std::sqrt(Epsilon) * Size) + (NoiseInUlps * Epsilon * Largest);
    return std::max<long double>({Given.Absolute.value_or(0), Given.Relative.value_or(0) * Size,
                                  Given.Ulps.value_or(0) * Epsilon * Size});
  }

  double termsAt(Address Place) const {
    for (const auto &[Sum, Magnitude] : Terms)
      if (Sum.contains({Place, Place + 1}))
        return Magnitude;
    return 0;
  }

  const Piece &Data;
  const View &Seen;
  Range Objects;
  const Sums &Terms;
  long double Largest = 0;
  std::size_t Count = 0, Differing = 0;
  std::string First;
};

} // namespace

const CompareSettings &compareSettings() {
  static const CompareSettings Values = readCompareSettings();
  return Values;
}

/// Pointers of several types may lead into one block. Each view ends where the next begins.
std::vector<std::string> findDifferences(const Piece &Data, const Sums &Terms) {
  std::vector<std::string> Found;
  for (auto Each = Data.Views.begin(); Each != Data.Views.end(); ++Each) {
    Range Bytes = Data.Host;
    if (Each != Data.Views.begin())
      Bytes.Begin = std::max(Bytes.Begin, Each->first);
    if (const auto Next = std::next(Each); Next != Data.Views.end() && Each->second.IsPointee)
      Bytes.End = std::min(Bytes.End, Next->first);
    const View &Seen = Each->second;
    if (std::string Text = ViewComparer(Data, Seen, wholeObjects(Seen, Bytes), Terms).run();
        !Text.empty())
      Found.push_back(std::move(Text));
  }
  return Found;
}

} // namespace gangway::runtime
