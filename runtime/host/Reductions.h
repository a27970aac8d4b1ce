// The operators of the reduction clause (OpenACC 3.4, section 2.5.15), on the host. They apply to
// each element of an array and each member of a structure.
#pragma once

#include "gangway/abi.h"
#include "host/Values.h"

namespace gangway::runtime {

struct Reduction {
  gangway_operator Op;
  TypeRef Element;

  void fillWithIdentity(std::span<char> Values) const;
  void combine(char *Total, std::span<const char> Part) const;
  /// The largest magnitude among the real numbers.
  double magnitudeOf(std::span<const char> Values) const;
};

} // namespace gangway::runtime
