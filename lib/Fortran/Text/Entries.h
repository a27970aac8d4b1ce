// The C functions that Fortran text calls, and the statements that call them.
#pragma once

#include "Fortran/Text/Brackets.h"
#include "Fortran/Text/HostText.h"

namespace gangway::fortran {

class Entries {
public:
  explicit Entries(const HostTextRequest &Asked) : Request(Asked) {}

  /// Defines a function with this Body, and returns the block that calls it.
  Statements action(const std::string &Body);

  struct Call {
    /// They open a block and make the call. For a region, the last lacks the label after its end.
    Statements Start;
    bool OpensBracket = false;
  };
  /// Defines the launchers and the function of Site. Teams describes those of its region.
  Call site(HostSite &Site, const std::string &Teams = "");

  std::string Definitions;

private:
  Statements define(const std::string &Body, const HostFrame &Frame, bool IsRegion);
  std::string regionBody(const HostSite &Site, bool HasTeams, bool &OpensBracket) const;

  const HostTextRequest &Request;
  unsigned Count = 0;
};

/// The statement that ends the runtime's innermost bracket.
constexpr const char *CloseBracket = "block; use gangway_host; call gangway_f_close(); end block";

} // namespace gangway::fortran
